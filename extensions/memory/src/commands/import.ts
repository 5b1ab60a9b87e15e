import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import { messageOf, readTextFile, UsageError } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { progress } from "../../../../core/terminal.ts";
import { isOwners, type Memory } from "../access.ts";
import { FORMATS, type Format, filesUnder, formatOf, startOf } from "../connectors/files.ts";
import { isMarkdownExport } from "../connectors/markdown-export.ts";
import { isExport, restore } from "../connectors/portable.ts";
import { type Synced, sourcesOf, syncFile, syncWorkspace } from "../connectors/sync.ts";

const MAX_EXPORT_BYTES = 400 * 2 ** 20;
const SHOWN_PROBLEMS = 20;

/** An export replaces an earlier export and nothing else, so that a slip such as `export MEMORY.md` loses nothing. */
export function checkExportTarget(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Error(`${path} is a folder. Name a file in it`);
  if (stats?.isFile() && stats.size > 0 && !isExport(startOf(path)) && !isMarkdownExport(startOf(path)))
    throw new Error(`${path} exists already and is no export, so it was left as it is`);
}

async function restoreFile(cx: Cx<"db" | "host" | "sessions">, memory: Memory, path: string): Promise<Synced> {
  try {
    return await restore(cx, memory, path, readTextFile(path, MAX_EXPORT_BYTES));
  } catch (cause) {
    throw new Error(`cannot restore ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** Imports files and folders. With none, syncs the host's Markdown memory and every file that was imported before. */
export async function importPaths(
  cx: Cx<"db" | "host" | "sessions">,
  memory: Memory,
  paths: string[],
  format?: Format,
): Promise<Synced[]> {
  const known = sourcesOf(memory);
  const files = new Map<string, Format | "export">(
    paths.length === 0 ? known.map((each) => [each.path, each.format]) : [],
  );
  for (const given of paths) {
    const path = resolve(given);
    const stats = statSync(path, { throwIfNoEntry: false });
    const earlier = known.filter((each) => each.path === path || each.path.startsWith(path + sep));
    if (!stats && earlier.length === 0) throw new Error(`${given} does not exist`);
    for (const each of earlier) if (!existsSync(each.path)) files.set(each.path, each.format);
    if (stats?.isDirectory()) {
      for (const file of filesUnder(realpathSync(path))) files.set(file, formatOf(file) as Format);
    } else if (stats) {
      const chosen =
        stats.isFile() && isExport(startOf(path)) ? "export" : (format ?? earlier[0]?.format ?? formatOf(path));
      if (!chosen)
        throw new UsageError(`the name of ${given} does not tell its format. Give --format ${FORMATS.join("|")}`);
      files.set(path, chosen);
    }
  }
  const results: Synced[] = [];
  for (const [path, chosen] of files) {
    progress(`Importing ${path}`);
    results.push(await (chosen === "export" ? restoreFile(cx, memory, path) : syncFile(memory, path, chosen)));
  }
  progress();
  const workspace = cx.host.agents.workspaceOf(memory.scope.agentId);
  return paths.length === 0 && isOwners(memory) ? [...results, ...(await syncWorkspace(memory, workspace))] : results;
}

export function describeSync({ path, added, removed, unchanged, problems, error }: Synced): string {
  return [
    error
      ? `${path} was not imported: ${error}.`
      : `${path}: ${added} added, ${removed} removed, ${unchanged} unchanged.`,
    ...problems.slice(0, SHOWN_PROBLEMS).map(({ line, message }) => `  line ${line}: ${message}`),
    ...(problems.length > SHOWN_PROBLEMS ? [`  and ${problems.length - SHOWN_PROBLEMS} more bad lines`] : []),
  ].join("\n");
}
