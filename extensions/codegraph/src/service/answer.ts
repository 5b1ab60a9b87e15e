import type { Cx, Scope, ToolAnswer } from "../../../../core/sdk.ts";
import type { Progress } from "../indexer/project-index.ts";
import type { QueryArgs, QueryName } from "../query/queries.ts";
import { acrossProjects } from "./across-projects.ts";
import { askPatiently } from "./client.ts";
import { clientFor, registeredRoots, rootFor } from "./projects.ts";
import { fileIn, sightOf } from "./sight.ts";

const PRESSURE_SHARES = { normal: 1, stabilizing: 0.8, elevated: 0.6, critical: 0.35 };
export const ALL_PROJECTS = "all";

export type Args = { project?: string; file?: string; path?: string; limit?: number } & Record<string, unknown>;

export function describeProgress({ phase, done, total }: Progress): string {
  return total > 0 ? `${phase}, ${done} of ${total} files` : phase;
}

/** Under what the host lets through, and never much of a small window. */
function maxCharsFor({ host }: Cx<"host">, { windowTokens = 200_000 }: Scope): number {
  return Math.min(24_000, host.tools.resultCapChars(windowTokens) - 1000, windowTokens * 0.3);
}

async function answerFrom(
  cx: Cx<"capability" | "dataDir" | "host" | "rootDir">,
  scope: Scope,
  root: string,
  name: QueryName,
  { project: _named, ...args }: Args,
  portion: number,
): Promise<ToolAnswer> {
  const client = clientFor(cx, scope, root);
  const sight = sightOf(cx, scope);
  const project = sight.nameOf(root);
  const inside = (path?: string): string | undefined =>
    path === undefined ? undefined : (fileIn(sight, root, path) ?? path);
  const stage = cx.capability("pressure")?.(scope.sessionKey).at(-1)?.stage ?? "normal";
  const maxChars = maxCharsFor(cx, scope) * portion;
  const full = {
    limit: scope.local ? 1000 : name === "search" ? 20 : 50,
    ...args,
    file: inside(args.file),
    path: inside(args.path),
    maxChars,
    share: PRESSURE_SHARES[stage],
  };
  const own = await askPatiently(client, scope, name, full as QueryArgs<QueryName>);
  if (!own) {
    const progress = client.progress ?? { phase: "scanning", done: 0, total: 0 };
    return {
      text: `${project} is still being indexed (${describeProgress(progress)}). Ask again shortly, or search the files meanwhile.`,
      details: { project, ready: false, progress },
    };
  }
  const { text, details, ok = true } = await acrossProjects(cx, scope, client, name, own);
  const whole = `Project: ${project}\n${text}`;
  const cut = scope.local || whole.length <= maxChars ? whole.length : whole.lastIndexOf("\n", maxChars - 100);
  const shown =
    cut === whole.length
      ? whole
      : `${whole.slice(0, cut)}\n… and ${whole.slice(cut + 1).split("\n").length} more lines; narrow the query`;
  return { ok, text: shown, details: { project, ...details, text: shown } };
}

/** Runs one of the seven queries, on one project or on all that are registered. */
export async function answer(
  cx: Cx<"capability" | "dataDir" | "host" | "rootDir">,
  scope: Scope,
  name: QueryName,
  args: Args,
): Promise<ToolAnswer> {
  if (args.project !== ALL_PROJECTS) return answerFrom(cx, scope, rootFor(cx, scope, args.project), name, args, 1);
  const own = rootFor(cx, scope, undefined);
  const registered = registeredRoots(cx, scope);
  const roots = registered.length > 0 ? registered : [own];
  const answers = await Promise.all(roots.map((root) => answerFrom(cx, scope, root, name, args, 1 / roots.length)));
  const found = answers.some(({ ok }) => ok !== false) ? answers.filter(({ ok }) => ok !== false) : answers;
  return {
    ok: found[0]?.ok,
    text: found.map(({ text }) => text).join("\n\n"),
    details: { projects: found.map(({ details }) => details) },
  };
}
