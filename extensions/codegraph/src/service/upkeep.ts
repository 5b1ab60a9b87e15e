import { existsSync } from "node:fs";
import type { App } from "../../../../core/runtime/runtime.ts";
import type { Scope } from "../../../../core/contract/scope.ts";
import type { ToolCall } from "../../../../core/contract/stages.ts";
import { describeProgress } from "./answer.ts";
import { askPatiently, type IndexClient } from "./client.ts";
import { clientFor, clientsOf, databasePathOf, pathWithin, realPath, rootFor } from "./projects.ts";

/** Tells running indexers of the agent's own edits. After a command, anything may have changed. */
export function noteCall(app: App, { tool, paths }: ToolCall): void {
  for (const [root, client] of clientsOf(app)) {
    const edited = paths.flatMap((path) => pathWithin(root, path) ?? []);
    if (tool === "exec") client.touch();
    else if (edited.length > 0) client.touch(edited);
  }
}

/** Other extensions use an index that exists, and never cause one to be built. */
function existingClient(app: App, scope: Scope, root: string): IndexClient | undefined {
  return existsSync(databasePathOf(app, root)) ? clientFor(app, scope, root) : undefined;
}

export async function outlineOf(app: App, scope: Scope, path: string): Promise<string | undefined> {
  const root = scope.cannotRead ? undefined : rootFor(app, scope, undefined);
  const [client, file] = root ? [existingClient(app, scope, root), pathWithin(root, path)] : [];
  return (client && file && (await askPatiently(client, scope, "outline", { file }))?.text) || undefined;
}

export async function versionOf(
  app: App,
  project: string,
  symbol: string,
  file?: string,
): Promise<string | null | undefined> {
  const scope = { ...app.sessions.local(project), local: false };
  const root = realPath(project);
  const client = existingClient(app, scope, root);
  const answer =
    client && (await askPatiently(client, scope, "symbolVersion", { symbol, file: file && pathWithin(root, file) }));
  return answer?.details.version as string | null | undefined;
}

export function statusOf(app: App, scope: Scope): string[] {
  const progress = clientsOf(app).get(realPath(scope.project))?.progress;
  return progress ? [`Code graph: ${describeProgress(progress)}.`] : [];
}
