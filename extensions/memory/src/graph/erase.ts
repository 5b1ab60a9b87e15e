import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  backupDirOf,
  closedFile,
  Database,
  Erasure,
  inTranscript,
  messageOf,
  openSqlite,
  type Trace,
} from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import type { Memory } from "../access.ts";
import { IN_LIST, list, spaceIds } from "../store/entities.ts";
import { type Item, itemsWhere, remove } from "../store/items.ts";
import { turnOf } from "../turn/state.ts";
import { erasureIn, phrasesOf, placesInFiles } from "./elsewhere.ts";
import { type Criteria, isTelling, retellings, write } from "./facts.ts";
import { itemsNamed, nameIn, tracesOf } from "./forget.ts";
import { noteForgotten, wordsOfItem } from "./forgotten.ts";
import { mirrorDecisions } from "./mirror.ts";

/** Rewriting a larger file would stall a gateway. There, zeroing the deleted rows has to do. */
const REWRITTEN_BYTES = 64 * 2 ** 20;
const CHECKPOINT_TRIES = 20;

export interface Erased {
  deleted: number;
  /** Where a copy may remain. */
  warnings: string[];
}

interface Removed {
  items: Item[];
  /** What gives the items away in calls of `graph_memory`, and in anybody's words. */
  traces: Trace[];
  phrases: Trace[];
  /** The conversations and files that they came from. */
  sessions: string[];
  sources: string[];
  /** Other memories, stored on purpose, that speak of the same. */
  left: Item[];
}

function eraseIn(
  { upkeep }: Cx<"upkeep">,
  { writable }: Memory,
  db: Database,
  criteria: Criteria[],
  known: Trace[] = [],
): Removed {
  const found = criteria.flatMap((each) => itemsNamed(db, writable, each));
  const items = [...new Map(found.map((item) => [item.id, item])).values()];
  // A bare target is looked for even when no item has it, so that a second purge shows what is left.
  const named = criteria.flatMap(({ words, target = words, subject, relation }) =>
    target && !subject && !relation && isTelling(target) ? [[target]] : [],
  );
  // A message that only mentions the name goes, but its other lines are not hunted elsewhere.
  const meant = criteria.some(nameIn) ? items.filter(({ kind }) => kind !== "said") : items;
  const phrases = [...meant.flatMap(phrasesOf), ...named, ...known];
  const words = new Erasure(db, phrases, () => true);
  const told =
    phrases.length === 0
      ? []
      : itemsWhere(db, `i.space ${IN_LIST}`, list(spaceIds(db, writable))).filter(({ text }) => words.tells(text));
  const copies = told.filter(({ capturedIn, source, kind }) => capturedIn || (source && kind === "observation"));
  const links = itemsWhere(db, `i.id ${IN_LIST}`, list(items.flatMap(({ parent }) => parent ?? [])));
  const all = [...items, ...links, ...copies, ...items.flatMap((item) => retellings(db, item))];
  const recalls = `SELECT DISTINCT session_key AS key FROM memory_recalled WHERE item ${IN_LIST}`;
  const recalledIn = db.all<{ key: string }>(recalls, list(all.map(({ id }) => id))).map(({ key }) => key);
  const names = remove(db, all).filter(isTelling);
  const inPrompts = all.flatMap(tracesOf);
  upkeep.scrubPrompts(db, inPrompts);
  const traces = [...inPrompts, ...names.map((name) => [name])];
  upkeep.scrubJournal(db, "graph_memory", traces);
  return {
    ...{ items, traces, phrases },
    sessions: [...all.flatMap(({ capturedIn }) => capturedIn ?? []), ...recalledIn],
    sources: all.flatMap(({ source }) => source ?? []),
    left: itemsWhere(db, `i.id ${IN_LIST}`, list(told.map(({ id }) => id))),
  };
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

async function eraseInBackup(
  cx: Cx<"host" | "sessions" | "upkeep">,
  memory: Memory,
  path: string,
  criteria: Criteria[],
  live: Removed,
): Promise<string[]> {
  const connection = openSqlite(path, { fileMustExist: true });
  try {
    const db = new Database(path, [], { ...closedFile(), connection, inode: statSync(path, { bigint: true }).ino });
    connection.pragma("secure_delete = ON");
    const hasMemory = db.get("SELECT 1 FROM sqlite_schema WHERE name = 'memory_items'");
    const own = hasMemory ? await db.write(() => eraseIn(cx, memory, db, criteria, live.phrases)) : live;
    const places = await cx.upkeep.erase(erasureIn(cx, memory, db, own.phrases, [...live.sessions, ...own.sessions]));
    if (db.get<{ rows: number }>("SELECT total_changes() AS rows")?.rows) connection.exec("VACUUM");
    return places;
  } finally {
    connection.close();
  }
}

/** A hard purge: from memory, every other extension, the mirror, the database's log and every backup. */
export async function erase(
  cx: Cx<"dataDir" | "db" | "host" | "sessions" | "upkeep">,
  memory: Memory,
  criteria: Criteria[],
): Promise<Erased> {
  const { db, scope } = memory;
  const removed = await write(memory, () => {
    const erased = eraseIn(cx, memory, db, criteria);
    noteForgotten(db, memory.space, [
      ...criteria.flatMap(({ words }) => words ?? []),
      ...erased.items.map(wordsOfItem),
    ]);
    return erased;
  });
  const { items, traces, phrases, sessions, sources, left } = removed;
  const erasure = erasureIn(cx, memory, db, phrases, sessions);
  if (scope.runId) {
    turnOf(cx, scope).erased.push(...traces);
    turnOf(cx, scope).phrases.push(...phrases);
  }
  if (!scope.incognito) mirrorDecisions(cx, scope.agentId);
  const warnings = new Set([
    ...placesInFiles(cx, memory, erasure, sources),
    ...sessions.map(inTranscript),
    ...(await cx.upkeep.erase(erasure)),
  ]);
  if (left.length > 0) warnings.add(`other memories speak of it: purge id ${left.map(({ id }) => id).join(", ")}`);
  if (scope.incognito) return { deleted: items.length, warnings: [...warnings] };

  const dir = backupDirOf(cx.dataDir);
  for (const file of existsSync(dir) ? readdirSync(dir).filter((name) => name.endsWith(".db")) : []) {
    try {
      for (const place of await eraseInBackup(cx, memory, join(dir, file), criteria, removed))
        if (!warnings.has(place)) warnings.add(`in the backup ${file}, ${place}`);
    } catch (error) {
      warnings.add(`the backup ${file} could not be cleaned: ${messageOf(error)}`);
    }
  }
  if (!(await flush(memory))) warnings.add("another program is reading the database: purge again to empty its log");
  return { deleted: items.length, warnings: [...warnings] };
}
