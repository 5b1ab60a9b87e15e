import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { backupDirOf } from "../../../../core/backups.ts";
import { closedFile, Database } from "../../../../core/database/database.ts";
import { openSqlite } from "../../../../core/database/driver.ts";
import { messageOf } from "../../../../core/errors.ts";
import { scrubJournal, scrubPrompts, type Trace } from "../../../../core/scrub.ts";
import { clipLine } from "../../../../core/text/clip.ts";
import type { Memory } from "../access.ts";
import { IN_LIST, list } from "../store/entities.ts";
import { type Item, itemsWhere, remove } from "../store/items.ts";
import { turnOf } from "../turn/state.ts";
import { type Criteria, isTelling, matching, retellings, write } from "./facts.ts";
import { mirrorDecisions } from "./mirror.ts";

/** Rewriting a larger file would stall a gateway. There, zeroing the deleted rows has to do. */
const REWRITTEN_BYTES = 64 * 2 ** 20;
const CHECKPOINT_TRIES = 20;

export interface Erased {
  deleted: number;
  /** Where a copy may remain. */
  warnings: string[];
}

function tracesOf({ relation, target, text }: Item): Trace[] {
  return [relation && target ? [relation, target] : [clipLine(text, 61).replace(/…$/, "")]];
}

function eraseIn(db: Database, items: Item[]): Trace[] {
  const links = itemsWhere(db, `i.id ${IN_LIST}`, list(items.flatMap(({ parent }) => parent ?? [])));
  const all = [...items, ...links, ...items.flatMap((item) => retellings(db, item))];
  const names = remove(db, all).filter(isTelling);
  const traces = all.flatMap(tracesOf);
  scrubPrompts(db, traces);
  const inCalls = [...traces, ...names.map((name) => [name])];
  scrubJournal(db, "graph_memory", inCalls);
  return inCalls;
}

/** Empties the write-ahead log, which still holds the old pages. False when a reader would not let go. */
export async function flush({ db, scope }: Memory): Promise<boolean> {
  const { connection } = db;
  const pragma = (name: string): number => connection.pragma(name, { simple: true }) as number;
  for (let tries = 0, rewritten = false; tries < CHECKPOINT_TRIES; tries++) {
    try {
      // Moving rows between pages can leave copies that `secure_delete` does not see.
      if (!rewritten && (scope.local || pragma("page_count") * pragma("page_size") <= REWRITTEN_BYTES))
        connection.exec("VACUUM");
      rewritten = true;
      if (pragma("wal_checkpoint(TRUNCATE)") === 0) return true;
    } catch (error) {
      if (!/locked|busy/i.test(messageOf(error))) throw error;
    }
    await sleep(100);
  }
  return false;
}

function eraseInBackup(path: string, select: (db: Database) => Item[]): void {
  const connection = openSqlite(path, { fileMustExist: true });
  try {
    if (!connection.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'memory_items'").get()) return;
    const db = new Database(path, [], { ...closedFile(), connection });
    connection.pragma("secure_delete = ON");
    if (connection.transaction(() => eraseIn(db, select(db)))().length > 0) connection.exec("VACUUM");
  } finally {
    connection.close();
  }
}

/** A hard purge: from the database, its index and log, stored notes, the journal, the mirror and every backup. */
export async function erase(memory: Memory, criteria: Criteria[]): Promise<Erased> {
  const { app, db, scope, writable } = memory;
  const select = (from: Database): Item[] => [
    ...new Map(criteria.flatMap((each) => matching(from, writable, each)).map((item) => [item.id, item])).values(),
  ];
  const { items, traces } = await write(memory, () => {
    const items = select(db);
    return { items, traces: eraseIn(db, items) };
  });
  if (!scope.local) turnOf(app, scope).erased.push(...traces);
  const sources = new Set(items.flatMap(({ source }) => source ?? []));
  const warnings = [...sources].map((source) => `${source} still holds it: remove it there, or it is imported again`);
  if (scope.incognito) return { deleted: items.length, warnings };

  mirrorDecisions(memory);
  const dir = backupDirOf(app.dataDir);
  for (const file of existsSync(dir) ? readdirSync(dir).filter((name) => name.endsWith(".db")) : []) {
    try {
      eraseInBackup(join(dir, file), select);
    } catch (error) {
      warnings.push(`the backup ${file} could not be cleaned: ${messageOf(error)}`);
    }
  }
  if (!(await flush(memory))) warnings.push("another program is reading the database: purge again to empty its log");
  return { deleted: items.length, warnings };
}
