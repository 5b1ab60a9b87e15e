import { existsSync } from "node:fs";
import { join } from "node:path";
import { resolvePath } from "../../../../core/lib/index.ts";
import type { Cx, Scope, ToolCall } from "../../../../core/sdk.ts";
import { describeProgress } from "../indexer/progress.ts";
import { askPatiently, type IndexClient } from "./client.ts";
import { indexers } from "./indexers.ts";
import { clientFor, databasePathOf, ownRoot } from "./projects.ts";
import { fileIn, pathWithin, realPath, sightOf } from "./sight.ts";

/**
 * Tells running indexers of the agent's own edits. After a command, anything may have changed, and a
 * sandbox's paths are not this machine's.
 */
export function noteCall(cx: Cx, { kind, paths, scope }: ToolCall): void {
  for (const client of cx.state(indexers).values()) {
    const edited = paths.flatMap((path) => pathWithin(client.options.root, path) ?? []);
    if (kind === "shell" || scope.sandboxed) client.touch();
    else if (edited.length > 0) client.touch(edited);
  }
}

/** Other extensions use an index that exists, and never cause one to be built. */
function existingClient(cx: Cx<"dataDir" | "host" | "rootDir">, scope: Scope, root: string): IndexClient | undefined {
  return existsSync(databasePathOf(cx, root, sightOf(cx, scope).hiddenIn(root)))
    ? clientFor(cx, scope, root)
    : undefined;
}

export async function outlineOf(
  cx: Cx<"dataDir" | "host" | "rootDir">,
  scope: Scope,
  path: string,
): Promise<string | undefined> {
  const root = ownRoot(cx, scope);
  const [client, file] = root ? [existingClient(cx, scope, root), fileIn(sightOf(cx, scope), root, path)] : [];
  return (client && file && (await askPatiently(client, scope, "outline", { file }))?.text) || undefined;
}

export async function versionOf(
  cx: Cx<"dataDir" | "host" | "rootDir" | "sessions">,
  project: string,
  symbol: string,
  file?: string,
): Promise<string | null | undefined> {
  const scope = { ...cx.sessions.local(project), local: false };
  const folder = realPath(project);
  const roots = [folder];
  let version: null | undefined = null;
  // The symbol may be in a repository inside the folder, which has an index of its own.
  for (const root of roots) {
    const client = existingClient(cx, scope, root);
    const inside = file && pathWithin(root, resolvePath(folder, file));
    if (file && !inside && root !== folder) continue;
    const answer = client && (await askPatiently(client, scope, "symbolVersion", { symbol, file: inside }));
    if (answer?.details.version) return answer.details.version as string;
    if (!answer) version = undefined;
    roots.push(...(answer?.repositories ?? []).map((path) => join(root, path)));
  }
  return version;
}

export function statusOf(cx: Cx<"host">, scope: Scope): string[] {
  const progress = cx.state(indexers).get(ownRoot(cx, scope) ?? "")?.progress;
  return progress ? [cx.speaker(scope)(`Code graph: ${describeProgress(progress)}.`, "代码图正在建立索引。")] : [];
}
