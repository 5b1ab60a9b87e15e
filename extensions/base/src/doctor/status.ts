import { describeProblem } from "../../../../core/admin.ts";
import { type Cx, isOwnerAlone, type Scope } from "../../../../core/sdk.ts";
import { capWarning } from "../archive/cap-warning.ts";
import { headline } from "../report/format.ts";
import { buildReport } from "../report/report.ts";
import { agentChecks } from "./agent-checks.ts";

/** What Chela did for this chat, and what keeps it from working there. Paths and faults are for the owner alone. */
export async function statusLines(cx: Cx<"host" | "archive" | "bundle" | "usage">, scope: Scope): Promise<string[]> {
  const limits = [...cx.host.config.checks(), ...agentChecks(cx, scope.agentId, scope.model)].filter(
    ({ state }) => state !== "works",
  );
  const summary = cx.faults.containSync(() => headline(buildReport(cx, { sessionKey: scope.sessionKey }))) ?? [];
  const lines = [...summary, ...limits.map(({ name, state, detail }) => `${name} (${state}): ${detail}.`)];
  if (!isOwnerAlone(scope)) return lines;
  const { problems, ignored, chain } = cx.settings.explain(scope);
  const warning = await cx.faults.contain(() => capWarning(cx));
  const faults = cx.faults.list().filter(({ source }) => source !== "settings");
  return [
    ...(chain.length > 0 ? [`Profile: ${chain.join(" → ")}.`] : []),
    ...lines,
    ...(warning ? [warning] : []),
    ...problems.map((problem) => `Settings: ${describeProblem(problem)}`),
    ...(ignored.length > 0
      ? [
          `Ignored in this project's untrusted settings: ${ignored.map(({ message }) => message.split(":")[0]).join(", ")}.`,
        ]
      : []),
    ...faults
      .slice(-3)
      .map(
        ({ source, message, lastAt }) =>
          `Fault in ${source}, ${Math.round((cx.now() - lastAt) / 60_000)} min ago: ${message}`,
      ),
  ];
}
