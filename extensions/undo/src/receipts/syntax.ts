// Tells the model when its write or edit broke a file.
import { readFile, stat } from "node:fs/promises";
import { decodeBytes } from "../../../../core/lib/index.ts";
import { type Cx, sharedMap, type ToolCall, type ToolResult } from "../../../../core/sdk.ts";
import { shown } from "../views.ts";

const MAX_BYTES = 500_000;
const MAX_FILES = 10;

/** By call: the texts of its files before it ran. */
const befores = sharedMap<Map<string, string | undefined>>("undo.textsBefore", 50);

/** Empty for a file that is not there, and nothing for one that cannot be checked. */
async function sourceAt(path: string): Promise<string | undefined> {
  try {
    const stats = await stat(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? decodeBytes(await readFile(path)) : undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? "" : undefined;
  }
}

export async function noteSources(cx: Cx<"capability">, { id, kind, paths, scope }: ToolCall): Promise<void> {
  // A sandbox's paths are not this machine's.
  if (kind !== "write" || scope.sandboxed || !cx.capability("newSyntaxError")) return;
  const texts = paths.slice(0, MAX_FILES).map(async (path) => [path, await sourceAt(path)] as const);
  cx.state(befores).set(id, new Map(await Promise.all(texts)));
}

export async function syntaxNotices(cx: Cx<"capability">, { call, nested }: ToolResult): Promise<string[]> {
  // A script may edit a file several times, and its first text is the one to compare with.
  const calls = [call, ...nested];
  const sources = new Map(calls.toReversed().flatMap(({ id }) => [...(cx.state(befores).get(id) ?? [])]));
  for (const { id } of calls) cx.state(befores).delete(id);
  const notices: string[] = [];
  for (const [path, before] of sources) {
    const after = await sourceAt(path);
    if (before === undefined || !after || after === before) continue;
    const error = await cx.capability("newSyntaxError")?.(path, before, after);
    if (!error) continue;
    const missing = error.missing ? ` (missing "${error.missing}")` : "";
    notices.push(
      `[Chela: this change left a syntax error in ${shown(call.scope.project, path)} at line ${error.line}${missing}. The file was written; check it there.]`,
    );
  }
  return notices;
}
