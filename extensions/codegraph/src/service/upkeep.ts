import { existsSync } from "node:fs";
import type { Cx, Scope, ToolCall } from "../../../../core/sdk.ts";
import { describeProgress } from "./answer.ts";
import { askPatiently, type IndexClient } from "./client.ts";
import { indexers } from "./indexers.ts";
import { clientFor, databasePathOf, pathWithin, realPath, rootFor } from "./projects.ts";

/** Tells running indexers of the agent's own edits. After a command, anything may have changed. */
export function noteCall(cx: Cx, { kind, paths }: ToolCall): void {
  for (const [root, client] of cx.state(indexers)) {
    const edited = paths.flatMap((path) => pathWithin(root, path) ?? []);
    if (kind === "shell") client.touch();
    else if (edited.length > 0) client.touch(edited);
  }
}

/** Other extensions use an index that exists, and never cause one to be built. */
function existingClient(cx: Cx<"dataDir" | "rootDir">, scope: Scope, root: string): IndexClient | undefined {
  return existsSync(databasePathOf(cx, root)) ? clientFor(cx, scope, root) : undefined;
}

export async function outlineOf(
  cx: Cx<"dataDir" | "host" | "rootDir">,
  scope: Scope,
  path: string,
): Promise<string | undefined> {
  const root = scope.cannotRead ? undefined : rootFor(cx, scope, undefined);
  const [client, file] = root ? [existingClient(cx, scope, root), pathWithin(root, path)] : [];
  return (client && file && (await askPatiently(client, scope, "outline", { file }))?.text) || undefined;
}

export async function versionOf(
  cx: Cx<"dataDir" | "rootDir" | "sessions">,
  project: string,
  symbol: string,
  file?: string,
): Promise<string | null | undefined> {
  const scope = { ...cx.sessions.local(project), local: false };
  const root = realPath(project);
  const client = existingClient(cx, scope, root);
  const answer =
    client && (await askPatiently(client, scope, "symbolVersion", { symbol, file: file && pathWithin(root, file) }));
  return answer?.details.version as string | null | undefined;
}

export function statusOf(cx: Cx, scope: Scope): string[] {
  const progress = cx.state(indexers).get(realPath(scope.project))?.progress;
  return progress ? [`Code graph: ${describeProgress(progress)}.`] : [];
}
