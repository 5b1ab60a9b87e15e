import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../../../core/lib/index.ts";
import type { Cx, Scope, ToolAnswer } from "../../../../core/sdk.ts";
import { describeProgress } from "../indexer/progress.ts";
import { listed } from "../query/format.ts";
import type { Answer } from "../query/graph.ts";
import type { QueryArgs, QueryName } from "../query/queries.ts";
import { acrossProjects } from "./across-projects.ts";
import { askPatiently } from "./client.ts";
import { clientFor, registeredRoots, repositoryAround, rootFor } from "./projects.ts";
import { fileIn, pathWithin, sightOf } from "./sight.ts";
import { sourceViews } from "./views.ts";

const PRESSURE_SHARES = { normal: 1, stabilizing: 0.8, elevated: 0.6, critical: 0.35 };
const LIMITS: Partial<Record<QueryName, number>> = { search: 20, references: 1000 };
/** Each has an indexer process. */
const MAX_INNER_REPOSITORIES = 5;
/** Among the projects of one folder, an answer below this share of the best is left out. */
const WORTH_GIVING = 0.8;
export const ALL_PROJECTS = "all";

export type Args = { project?: string; file?: string; path?: string; limit?: number } & Record<string, unknown>;
type Needs = Cx<"capability" | "dataDir" | "host" | "rootDir">;
type Question = { name: QueryName; args: Args; maxChars: number };
type Found = Omit<Answer, "files"> & { project: string };

/** Under what the host lets through, and never much of a small window. */
function maxCharsFor({ host }: Cx<"host">, { windowTokens = 200_000 }: Scope): number {
  return Math.min(24_000, host.tools.resultCapChars(windowTokens) - 1000, windowTokens * 0.3);
}

/** Asks the index of `root` about `folder`, which is the same, or one inside it or around it. */
async function askIndex(
  cx: Needs,
  scope: Scope,
  root: string,
  folder: string,
  { name, args, maxChars }: Question,
): Promise<Found> {
  const client = clientFor(cx, scope, root);
  const sight = sightOf(cx, scope);
  const project = sight.nameOf(root) as string;
  const inside = (path?: string): string | undefined => {
    if (path === undefined) return undefined;
    const fromFolder = sight.find(path, folder);
    const isThere = fromFolder !== undefined && existsSync(fromFolder);
    // A folder around the project stands for all of it.
    if (isThere && pathWithin(fromFolder, root) !== undefined) return "";
    return (isThere ? pathWithin(root, fromFolder) : undefined) ?? fileIn(sight, root, path) ?? path;
  };
  const within = pathWithin(root, folder) || undefined;
  const stage = cx.capability("pressure")?.(scope.sessionKey).at(-1)?.stage ?? "normal";
  const full = {
    limit: scope.local ? 1000 : (LIMITS[name] ?? 50),
    ...args,
    file: inside(args.file),
    path: inside(args.path) ?? within,
    within,
    maxChars,
    share: PRESSURE_SHARES[stage],
    inView: name === "explore" ? sourceViews.inView(cx, scope).map(({ text }) => text) : undefined,
  };
  const own = await askPatiently(client, scope, name, full as QueryArgs<QueryName>, { mayBePartial: true });
  if (own) return { ...(await acrossProjects(cx, scope, client, name, own)), project };
  const progress = client.progress ?? { phase: "scanning", done: 0, total: 0 };
  const why = progress.phase === "ready" ? "is busy" : `is still being indexed (${describeProgress(progress)})`;
  return {
    project,
    strength: Number.NaN,
    text: `It ${why}. Ask again shortly, or search the files meanwhile.`,
    details: { ready: false, progress },
  };
}

/** A repository has one index, whether it is reached from a folder inside it, by itself, or from a folder around it. */
async function askFolder(cx: Needs, scope: Scope, folder: string, question: Question): Promise<Found[]> {
  let root = repositoryAround(cx, scope, folder);
  const own = await askIndex(cx, scope, root, folder, question).catch((error) => {
    // The whole repository may be too large where one of its folders is not.
    if (root === folder) throw error;
    root = folder;
    return askIndex(cx, scope, folder, folder, question);
  });
  const lastUsed = (path: string): number => statSync(join(path, ".git"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const inner = (own.repositories ?? [])
    .map((path) => join(root, path))
    .filter((path) => pathWithin(folder, path) !== undefined && lastUsed(path) > 0)
    .sort((a, b) => lastUsed(b) - lastUsed(a));
  const asked = inner.slice(0, MAX_INNER_REPOSITORIES);
  const sight = sightOf(cx, scope);
  const askInner = (path: string): Promise<Found> =>
    askIndex(cx, scope, path, folder, question).catch((error) => ({
      project: sight.nameOf(path) as string,
      strength: Number.NaN,
      text: messageOf(error),
      details: {},
    }));
  const all = [...(await Promise.all(asked.map(askInner))), own];
  // One that could not answer has no strength, and is never left out in silence.
  const strengthOf = ({ strength, ok }: Found): number => strength ?? Number(ok !== false);
  const best = Math.max(0, ...all.map(strengthOf).filter((strength) => strength > 0));
  const kept = all.filter((each) => !(strengthOf(each) <= best * WORTH_GIVING));
  const found = kept.length > 0 ? kept.sort((a, b) => strengthOf(b) - strengthOf(a)) : all.slice(0, 1);
  const left = inner.slice(asked.length).map((path) => pathWithin(folder, path));
  const note = left.length > 0 ? `Not searched; pass one as project: ${listed(left, 20, String).join(", ")}\n` : "";
  return found.map((each, i) => (i === 0 ? { ...each, text: note + each.text } : each));
}

function present({ project, text, details, ok = true }: Found, maxChars: number): ToolAnswer {
  const whole = `Project: ${project}\n${text}`;
  const cut = whole.length <= maxChars ? whole.length : whole.lastIndexOf("\n", maxChars - 100);
  const shown =
    cut === whole.length
      ? whole
      : `${whole.slice(0, cut)}\n… and ${whole.slice(cut + 1).split("\n").length} more lines; narrow the query`;
  return { ok, text: shown, details: { project, ...details, text: shown } };
}

/** Runs a query on one project, or on all that are registered. */
export async function answer(
  cx: Needs,
  scope: Scope,
  name: QueryName,
  { project, ...args }: Args,
): Promise<ToolAnswer> {
  const isAll = project === ALL_PROJECTS;
  const own = rootFor(cx, scope, isAll ? undefined : project);
  const registered = isAll ? registeredRoots(cx, scope) : [];
  const folders = registered.length > 0 ? registered : [own];
  const maxChars = maxCharsFor(cx, scope);
  const question = { name, args, maxChars: maxChars / folders.length };
  const all = (await Promise.all(folders.map((folder) => askFolder(cx, scope, folder, question)))).flat();
  const found = all.some(({ ok }) => ok !== false) ? all.filter(({ ok }) => ok !== false) : all;
  const fit = found.reduce((sum, { project, text }) => sum + project.length + text.length + 12, 0) <= maxChars;
  const answers = found.map((each) => present(each, scope.local || fit ? Infinity : maxChars / found.length));
  if (!isAll && answers.length === 1) return answers[0] as ToolAnswer;
  const text = answers.map((each) => each.text).join("\n\n");
  const projects = answers.map(({ details }) => details);
  return { ok: answers[0]?.ok, text, details: isAll ? { projects } : { ...projects[0], text, projects } };
}
