import { existsSync } from "node:fs";
import { DAY_MS, type Erasure } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { folderOf, onDisk } from "../disk/client.ts";
import { objectsOf } from "../disk/state.ts";
import { heldObjects } from "../record/recorder.ts";
import { undoSettings } from "../settings.ts";
import { changesWhere, type Recorded } from "./turns.ts";

type Needs = Cx<"dataDir" | "db" | "rootDir">;

const OF_SESSION = "turn IN (SELECT id FROM undo_turns WHERE session_key = ?)";
/** The turns that no longer fit, counted from the newest. */
const OVER_SIZE = `SELECT turn FROM (SELECT turn, sum(total(coalesce(before ->> 'size', 0) + coalesce(after ->> 'size', 0))
  FILTER (WHERE before ->> 'lost' IS NULL AND after ->> 'lost' IS NULL)) OVER (ORDER BY turn DESC) AS bytes
  FROM undo_changes GROUP BY turn) WHERE bytes > ? AND turn < (SELECT max(turn) FROM undo_changes)`;

const idsIn = (changes: Recorded[]): string[] => changes.flatMap(({ before, after }) => objectsOf(before, after));

/** `spare` go at once; without them, whatever is old and unused. */
async function collect(cx: Needs, spare?: string[]): Promise<void> {
  if (spare?.length === 0 || !existsSync(folderOf(cx))) return;
  await onDisk(cx, "collect", { kept: [...idsIn(changesWhere(cx, "1")), ...heldObjects(cx)], spare });
}

export async function forget(cx: Needs, sessionKey: string): Promise<void> {
  const spare = idsIn(changesWhere(cx, OF_SESSION, sessionKey));
  await cx.db.write(() => cx.db.run("DELETE FROM undo_turns WHERE session_key = ?", sessionKey));
  await collect(cx, spare);
}

export async function prune(cx: Needs): Promise<void> {
  const { keepDays, maxMegabytes } = cx.settings.get(undoSettings);
  const sql = `DELETE FROM undo_turns WHERE at < ? OR id IN (${OVER_SIZE})`;
  await cx.db.write(() => cx.db.run(sql, cx.now() - keepDays * DAY_MS, maxMegabytes * 2 ** 20));
  await collect(cx);
}

/** A change whose old or new text holds the words can no longer be shown or undone. */
export async function erase(cx: Needs, erasure: Erasure): Promise<string[]> {
  const { db } = erasure;
  const keys = db.all<{ key: string }>("SELECT DISTINCT session_key AS key FROM undo_turns").map(({ key }) => key);
  const telling: Recorded[] = [];
  for (const change of keys.filter(erasure.reaches).flatMap((key) => changesWhere({ db }, OF_SESSION, key))) {
    const texts = db === cx.db ? await Promise.all(idsIn([change]).map((id) => onDisk(cx, "text", id))) : [];
    if ([change.path, ...texts].some((text) => erasure.tells(text))) telling.push(change);
  }
  await db.write(() => {
    for (const { turn, path } of telling) {
      db.run("DELETE FROM undo_changes WHERE turn = ? AND path = ?", turn, path);
      db.run("DELETE FROM undo_batches WHERE EXISTS (SELECT 1 FROM json_each(steps) WHERE value ->> 'path' = ?)", path);
    }
  });
  if (db === cx.db) await collect(cx, idsIn(telling));
  return [];
}
