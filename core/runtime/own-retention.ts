// The retention rules of core's own tables.
import { setImmediate as pause } from "node:timers/promises";
import type { Retention } from "../contract/extension.ts";
import { decodeOriginal } from "../lib/marker.ts";
import type { Erasure } from "../lib/sqlite/erasure.ts";
import { counted } from "../lib/text/counted.ts";
import { DAY_MS } from "../lib/time.ts";
import type { Cx } from "../services/needs.ts";
import { generalSettings, redisSettings } from "../services/settings/core-tables.ts";

export type OwnRecords = Cx<"db" | "archive" | "notes" | "sessions" | "journal" | "usage" | "host">;

/**
 * The host prunes sessions without telling plugins. A conversation reads its relatives' originals, so they are removed
 * once the host has none of the family; until then, those of a pruned member only give way to the size cap.
 */
async function releaseOrphans({ db, archive, notes, sessions, host: { gateway }, now }: OwnRecords): Promise<void> {
  if (!gateway) return;
  const known = db.all<{ key: string; seenAt: number }>("SELECT key, seen_at AS seenAt FROM core_sessions");
  for (const family of Map.groupBy(known, ({ key }) => sessions.lineage(key).at(-1)).values()) {
    const gone = family.filter(({ key, seenAt }) => now() - seenAt > DAY_MS && !gateway.hasSession(key));
    for (const { key } of gone) {
      if (gone.length === family.length) {
        await archive.forget(key);
        await notes.forget(key);
        await db.write(() => db.run("DELETE FROM core_sessions WHERE key = ?", key));
      } else {
        const held = await archive.list(sessions.get(key));
        for (const sessionId of new Set(held.map((holder) => holder.sessionId))) await archive.end(key, sessionId);
      }
    }
    await pause();
  }
}

/** Originals are kept byte for byte, and an agent must not be able to edit the audit, so these are only named. */
async function placesThatTell(cx: Cx<"db">, erasure: Erasure): Promise<string[]> {
  const { db } = erasure;
  const places = new Set<string>();
  const holders = db.all<{ hash: string; key: string }>("SELECT DISTINCT hash, session_key AS key FROM core_holders");
  for (const { hash, key } of holders) {
    const place = `the archived originals of ${key} still hold it: delete that session`;
    if (places.has(place) || !erasure.reaches(key)) continue;
    const row = db.get<{ bytes: Buffer }>("SELECT bytes FROM core_original_bytes WHERE hash = ?", hash);
    if (row && erasure.tells(decodeOriginal(row.bytes))) places.add(place);
    await pause();
  }
  let entries = 0;
  const sql = "SELECT id, session_key AS key, data FROM core_journal WHERE id > ? ORDER BY id LIMIT 1000";
  const after = (id = 0): { id: number; key: string | null; data: string }[] => db.all(sql, id);
  for (let rows = after(); rows.length > 0; rows = after(rows.at(-1)?.id)) {
    entries += rows.filter(({ key, data }) => key && erasure.tells(data) && erasure.reaches(key)).length;
    await pause();
  }
  if (entries > 0) places.add(`the audit journal holds it in ${counted(entries, "record")}, until retentionDays ends`);
  if (cx.settings.get(redisSettings).url && db === cx.db)
    places.add("Redis was not searched: its originals and tasks may hold it");
  return [...places];
}

export function ownRetention(cx: OwnRecords): Retention {
  const { db, archive, notes, sessions, journal, usage } = cx;
  return {
    async forget(sessionKey) {
      await archive.forget(sessionKey);
      await notes.forget(sessionKey);
      await sessions.forget(sessionKey);
    },
    async prune() {
      const oldest = cx.now() - cx.settings.get(generalSettings).retentionDays * DAY_MS;
      await releaseOrphans(cx);
      await archive.prune();
      await journal.pruneBefore(oldest);
      await usage.pruneBefore(oldest);
    },
    erase: (erasure) => placesThatTell(cx, erasure),
    keepLimits(replaced) {
      usage.keepSpending(replaced);
      // A subagent is bound by its ancestors.
      for (const row of replaced("SELECT * FROM core_sessions WHERE parent_key IS NOT NULL"))
        db.run("INSERT OR IGNORE INTO core_sessions VALUES (@key, @agent_id, @parent_key, @seen_at)", row);
    },
  };
}
