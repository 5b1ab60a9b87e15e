import { statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { messageOf, readTextFile } from "../../../../core/lib/index.ts";
import type { Memory } from "../access.ts";
import { write } from "../graph/facts.ts";
import { ensureSpace, IN_LIST, list, spaceIds } from "../store/entities.ts";
import { type Draft, digestOf, insert, itemsWhere, remove } from "../store/items.ts";
import { parseDotenv } from "./dotenv.ts";
import { type Format, MAX_FILE_BYTES, MAX_WORKSPACE_FILE_BYTES, startOf, workspaceFiles } from "./files.ts";
import { parseJsonLines } from "./jsonl.ts";
import { parseMarkdown } from "./markdown.ts";
import { isMarkdownExport } from "./markdown-export.ts";
import type { BadLine, Parsed } from "./parsed.ts";

const BATCH = 100;

export interface Synced {
  path: string;
  added: number;
  removed: number;
  unchanged: number;
  problems: BadLine[];
  /** Why the file was not read. What it gave earlier is kept. */
  error?: string;
}

interface Source {
  path: string;
  format: Format;
  stamp: string | null;
}

export function parse(text: string, format: Format, path: string): Parsed {
  if (format === "jsonl") return parseJsonLines(text);
  // Every project has a `.env`, so its folder is part of its name.
  if (format === "dotenv") return parseDotenv(text, `${basename(dirname(path))}/${basename(path)}`);
  return parseMarkdown(text, basename(path).replace(/\.\w+$/, ""));
}

export function sourcesOf({ db, space }: Memory): Source[] {
  return db.all<Source>(
    "SELECT path, format, stamp FROM memory_sources WHERE space = ? ORDER BY path",
    spaceIds(db, [space])[0],
  );
}

function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.size} ${stats.mtimeMs}`;
}

/** Short transactions with pauses between them, so that a gateway and other writers keep going. */
export async function inBatches<T>(memory: Memory, values: readonly T[], work: (batch: T[]) => void): Promise<void> {
  for (let at = 0; at < values.length; at += BATCH) {
    await write(memory, () => work(values.slice(at, at + BATCH)));
    await new Promise(setImmediate);
  }
}

export function registerSource({ db }: Memory, space: number, path: string, format: string): number {
  const sql = `INSERT INTO memory_sources VALUES (NULL, ?, ?, ?, NULL)
    ON CONFLICT DO UPDATE SET format = excluded.format, stamp = NULL RETURNING id`;
  return db.get<{ id: number }>(sql, space, path, format)?.id as number;
}

/** An item goes when no file holds it any more, unless it was also stated directly. */
function unlink({ db }: Memory, source: number, ids: number[]): void {
  db.run(`DELETE FROM memory_source_items WHERE source = ? AND item ${IN_LIST}`, source, list(ids));
  const holder = `SELECT path FROM memory_source_items l JOIN memory_sources s ON s.id = l.source WHERE item = i.id`;
  remove(db, itemsWhere(db, `i.id ${IN_LIST} AND i.source IS NOT NULL AND NOT EXISTS (${holder})`, list(ids)));
  db.run(`UPDATE memory_items AS i SET source = (${holder}) WHERE id ${IN_LIST} AND source IS NOT NULL`, list(ids));
}

/** Makes memory hold what a file holds now. A file that is gone holds nothing. */
export async function syncFile(
  memory: Memory,
  path: string,
  format: Format,
  maxBytes = MAX_FILE_BYTES,
): Promise<Synced> {
  const { now, db } = memory;
  const result: Synced = { path, added: 0, removed: 0, unchanged: 0, problems: [] };
  const wanted = new Map<string, Draft>();
  let stamp: string | undefined;
  try {
    stamp = stampOf(path);
    const { drafts, problems } = parse(stamp ? readTextFile(path, maxBytes) : "", format, path);
    result.problems = problems;
    if (drafts.length === 0 && problems.length > 0) throw new Error(`no line of it reads as ${format}`);
    for (const draft of drafts) wanted.set(digestOf(draft), draft);
  } catch (error) {
    return { ...result, error: messageOf(error) };
  }

  const space = await write(memory, () => ensureSpace(db, memory.space));
  const source = await write(memory, () => registerSource(memory, space, path, format));
  const kept = new Set<number>();
  await inBatches(memory, [...wanted], (batch) => {
    for (const [digest, draft] of batch) {
      // Whatever its status: a fact that was corrected must not come back from the file.
      const sql = "SELECT id FROM memory_items WHERE space = ? AND digest = ? ORDER BY id DESC";
      const known = db.get<{ id: number }>(sql, space, digest);
      const { id } = known ?? insert(db, space, { ...draft, source: path }, digest, now());
      db.run("UPDATE memory_items SET confidence = ?, priority = ?, pinned = ? WHERE id = ? AND source = ?", [
        draft.confidence ?? 1,
        draft.priority ?? "normal",
        Number(draft.pinned ?? false),
        id,
        path,
      ]);
      db.run("INSERT OR IGNORE INTO memory_source_items VALUES (?, ?)", source, id);
      result[known ? "unchanged" : "added"]++;
      kept.add(id);
    }
  });
  const linked = db.all<{ item: number }>("SELECT item FROM memory_source_items WHERE source = ?", source);
  const gone = linked.map(({ item }) => item).filter((id) => !kept.has(id));
  await inBatches(memory, gone, (ids) => unlink(memory, source, ids));
  await write(memory, () =>
    stamp
      ? db.run("UPDATE memory_sources SET stamp = ? WHERE id = ?", stamp, source)
      : db.run("DELETE FROM memory_sources WHERE id = ?", source),
  );
  return { ...result, removed: gone.length };
}

/** Reading it back would double every memory. A file that cannot be read is reported by the sync. */
function isOwnExport(path: string): boolean {
  try {
    return isMarkdownExport(startOf(path));
  } catch {
    return false;
  }
}

/** Follows the host's `MEMORY.md` and `memory/`, reading only the files that changed. */
export async function syncWorkspace(memory: Memory, workspace: string): Promise<Synced[]> {
  const isHosts = ({ path, format }: Source): boolean =>
    format === "markdown" &&
    (path === join(workspace, "MEMORY.md") || path.startsWith(join(workspace, "memory") + sep));
  const stamps = new Map(
    sourcesOf(memory)
      .filter(isHosts)
      .map(({ path, stamp }) => [path, stamp]),
  );
  const deleted = [...stamps.keys()].filter((path) => !stampOf(path));
  const results: Synced[] = [];
  for (const path of [...workspaceFiles(workspace), ...deleted])
    if (stamps.get(path) !== stampOf(path) && !isOwnExport(path))
      results.push(await syncFile(memory, path, "markdown", MAX_WORKSPACE_FILE_BYTES));
  return results;
}
