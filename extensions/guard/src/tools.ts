import { Type } from "@sinclair/typebox";
import { gitRootOf, lazy, resolvePath } from "../../../core/lib/index.ts";
import { type Cx, defineTool, oneOf, type Scope } from "../../../core/sdk.ts";
import type { Assessment, AssessOptions } from "./risk/assess.ts";
import type { Shell } from "./risk/shell/command.ts";
import { stops } from "./risk/thresholds.ts";

const judge = lazy(() => import("./policy/judge.ts"));

interface Question {
  tool: string;
  params: Record<string, unknown>;
  cwd?: string;
  shell?: Shell;
}

/** What the guard would do with a call, under the scope's settings and rules. */
export async function explain(
  cx: Cx<"bundle" | "dataDir" | "db" | "host" | "sessions">,
  scope: Scope,
  { cwd, shell, ...asked }: Question,
): Promise<{ text: string; details: Assessment }> {
  const call = cx.host.tools.describeAsked(asked.tool, asked.params);
  const { params } = call;
  const { judgeCall } = await judge();
  const options: AssessOptions = shell ? { shell } : {};
  if (cwd) {
    const isOnDrive = /^[a-z]:/i.test(cwd);
    const folder = isOnDrive ? cwd : resolvePath(scope.cwd, cwd);
    // The folder may be another machine's, so its own spelling tells the home and the shell.
    Object.assign(options, { cwd: folder, project: folder, home: undefined }, isOnDrive && { shell });
  }
  if (!cwd && typeof params.workdir === "string")
    options.project = gitRootOf(resolvePath(scope.cwd, params.workdir)) ?? scope.project;
  const paths = typeof params.path === "string" ? [resolvePath(options.cwd ?? scope.cwd, params.path)] : [];
  const {
    counts: _counts,
    waived: _waived,
    made: _made,
    ...details
  } = judgeCall(cx, { ...call, scope, paths }, options);
  const { action, score, factors, reasons, safer } = details;
  const sum = `tool ${factors.tool} + sensitivity ${factors.sensitivity} + blast radius ${factors.blastRadius} + irreversibility ${factors.irreversibility}`;
  const advice = safer && stops(action) ? [`Safer: ${safer}`] : [];
  return {
    text: [`${action} ${score.toFixed(2)} (${sum})`, ...reasons.map((reason) => `It ${reason}.`), ...advice].join("\n"),
    details,
  };
}

export const riskAssess = defineTool({
  name: "risk_assess",
  description: "Score a tool call without running it: allow, review, confirm or block, and why.",
  readOnly: true,
  parameters: Type.Object({
    tool: Type.String({ description: "The tool's name, such as exec" }),
    params: Type.Object({}, { additionalProperties: true, description: "Its parameters" }),
    cwd: Type.Optional(Type.String({ description: "The project folder that it would run in" })),
    shell: Type.Optional(oneOf(["posix", "powershell", "cmd"])),
  }),
  async run(cx: Cx<"bundle" | "dataDir" | "db" | "host" | "sessions">, scope, question) {
    const { text, details } = await explain(cx, scope, question);
    return { text, details: { ...details } };
  },
});
