import type { Database } from "../../lib/sqlite/database.ts";
import {
  ARCHIVE_FULL,
  type ArchiveLimits,
  type ArchiveStore,
  type Holder,
  type Stored,
  TOMBSTONE_MS,
} from "./store.ts";

/** A tool result waits for this write, so it gives up on a lock sooner than others. */
const LOCK_PATIENCE_MS = 1000;
const HOLDER = "hash, session_key AS sessionKey, session_id AS sessionId, label, kind, at";
const LIVE = "SELECT hash, size FROM core_originals AS o WHERE evicted_at IS NULL";

const HELD = "EXISTS (SELECT 1 FROM core_holders WHERE hash = o.hash AND NOT ended)";

type Sized = { hash: string; size: number };

export class SqliteArchiveStore implements ArchiveStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async put(items: { holder: Holder; bytes: Buffer }[], limits: ArchiveLimits): Promise<void> {
    const db = this.#db;
    const store = (): void => {
      for (const { holder, bytes } of items) {
        const { hash, sessionKey, sessionId, label, kind, at } = holder;
        db.run(
          "INSERT INTO core_originals VALUES (?, ?, ?, NULL) ON CONFLICT DO UPDATE SET used_at = excluded.used_at, evicted_at = NULL",
          ...[hash, bytes.length, at],
        );
        db.run("INSERT OR IGNORE INTO core_original_bytes VALUES (?, ?)", hash, bytes);
        db.run(
          "INSERT OR REPLACE INTO core_holders VALUES (?, ?, ?, ?, ?, ?, 0)",
          hash,
          sessionKey,
          sessionId,
          label,
          kind,
          at,
        );
      }
      this.#makeRoom(limits, new Set(items.map(({ holder }) => holder.hash)), items[0]?.holder.at ?? 0);
    };
    await db.write(store, { durable: true, patienceMs: LOCK_PATIENCE_MS });
  }

  async get(hash: string): Promise<Stored | undefined> {
    const row = this.#db.get<{ evictedAt: number; bytes: Buffer | null }>(
      "SELECT evicted_at AS evictedAt, bytes FROM core_originals LEFT JOIN core_original_bytes USING (hash) WHERE hash = ?",
      hash,
    );
    if (!row) return undefined;
    const holders = this.#db.all<Holder>(`SELECT ${HOLDER} FROM core_holders WHERE hash = ? ORDER BY at DESC`, hash);
    return row.bytes ? { holders, bytes: row.bytes } : { holders, evictedAt: row.evictedAt };
  }

  async heldBy(sessionKey: string): Promise<Holder[]> {
    return this.#db.all<Holder>(
      `SELECT ${HOLDER} FROM core_holders WHERE session_key = ? ORDER BY at DESC, rowid DESC`,
      sessionKey,
    );
  }

  async end(sessionKey: string, sessionId: string): Promise<void> {
    const db = this.#db;
    await db.write(() =>
      db.run("UPDATE core_holders SET ended = 1 WHERE session_key = ? AND session_id = ?", sessionKey, sessionId),
    );
  }

  async forget(sessionKey: string): Promise<void> {
    const db = this.#db;
    await db.write(() => {
      db.run("DELETE FROM core_holders WHERE session_key = ?", sessionKey);
      db.run("DELETE FROM core_originals WHERE hash NOT IN (SELECT hash FROM core_holders)");
    });
  }

  async prune(now: number, { ttlMs }: ArchiveLimits): Promise<void> {
    const db = this.#db;
    await db.write(() => {
      if (ttlMs) for (const { hash } of db.all<Sized>(`${LIVE} AND used_at < ?`, now - ttlMs)) this.#evict(hash, now);
      db.run("DELETE FROM core_originals WHERE evicted_at < ?", now - TOMBSTONE_MS);
    });
  }

  async size(): Promise<{ originals: number; bytes: number }> {
    return this.#size();
  }

  heldBytes(): number {
    return this.#db.get<Sized>(`SELECT total(size) AS size FROM (${LIVE} AND ${HELD})`)?.size ?? 0;
  }

  #size(): { originals: number; bytes: number } {
    const sql = "SELECT count(*) AS originals, total(size) AS bytes FROM core_originals WHERE evicted_at IS NULL";
    return this.#db.get(sql) as { originals: number; bytes: number };
  }

  /** Throws when there is no room, which rolls the evictions back too. */
  #makeRoom({ maxBytes, capacity }: ArchiveLimits, fresh: Set<string>, now: number): void {
    let { originals, bytes } = this.#size();
    const fits = (): boolean => bytes <= maxBytes && originals <= (capacity || Infinity);
    if (fits()) return;
    const unheld = capacity ? "" : `AND NOT ${HELD}`;
    for (const { hash, size } of this.#db.all<Sized>(`${LIVE} ${unheld} ORDER BY used_at, rowid`)) {
      if (fresh.has(hash)) continue;
      this.#evict(hash, now);
      originals--;
      bytes -= size;
      if (fits()) return;
    }
    throw new Error(ARCHIVE_FULL);
  }

  #evict(hash: string, now: number): void {
    this.#db.run("DELETE FROM core_original_bytes WHERE hash = ?", hash);
    this.#db.run("UPDATE core_originals SET evicted_at = ? WHERE hash = ?", now, hash);
  }
}
