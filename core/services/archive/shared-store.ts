import type { Database } from "../../lib/sqlite/database.ts";
import type { Faults } from "../faults.ts";
import { SqliteArchiveStore } from "./sqlite-store.ts";
import type { ArchiveLimits, ArchiveStore, Holder, Stored } from "./store.ts";

type Owed = { id: number; sessionKey: string; sessionId: string | null };

/** New originals go to a server. Those from before it was set up stay in SQLite, and stay readable. */
export class SharedArchiveStore implements ArchiveStore {
  readonly #server: ArchiveStore;
  readonly #local: ArchiveStore;
  readonly #db: Database;
  readonly #faults: Faults;

  constructor(server: ArchiveStore, db: Database, faults: Faults) {
    this.#server = server;
    this.#local = new SqliteArchiveStore(db);
    this.#db = db;
    this.#faults = faults.as("redis");
  }

  async put(items: { holder: Holder; bytes: Buffer }[], limits: ArchiveLimits): Promise<void> {
    // A late deletion must not take what a new conversation of the same name stores.
    await this.#settle();
    await this.#server.put(items, limits);
  }

  async get(hash: string): Promise<Stored | undefined> {
    const local = await this.#local.get(hash);
    const isHere = local && "bytes" in local;
    const ask = async (): Promise<Stored | undefined> => {
      await this.#settle();
      return this.#server.get(hash);
    };
    const shared = await (isHere ? this.#faults.contain(ask) : ask());
    if (!local || !shared) return local ?? shared;
    return { ...(isHere ? local : shared), holders: [...shared.holders, ...local.holders] };
  }

  async heldBy(sessionKey: string): Promise<Holder[]> {
    await this.#settle();
    return [...(await this.#server.heldBy(sessionKey)), ...(await this.#local.heldBy(sessionKey))];
  }

  async end(sessionKey: string, sessionId: string): Promise<void> {
    await this.#local.end(sessionKey, sessionId);
    await this.#owe(sessionKey, sessionId);
  }

  async forget(sessionKey: string): Promise<void> {
    await this.#local.forget(sessionKey);
    await this.#owe(sessionKey, null);
  }

  async prune(now: number, limits: ArchiveLimits): Promise<void> {
    await this.#local.prune(now, limits);
    await this.#faults.contain(async () => {
      await this.#settle();
      await this.#server.prune(now, limits);
    });
  }

  /** The server's, as the size cap is. */
  size(): Promise<{ originals: number; bytes: number }> {
    return this.#server.size();
  }

  /** The host tells of an ending or a deletion only once, so it is noted until the server has heard it. */
  async #owe(sessionKey: string, sessionId: string | null): Promise<void> {
    const db = this.#db;
    await db.write(() => db.run("INSERT INTO core_archive_owed VALUES (NULL, ?, ?)", sessionKey, sessionId));
    await this.#faults.contain(() => this.#settle());
  }

  async #settle(): Promise<void> {
    const db = this.#db;
    const sql =
      "SELECT id, session_key AS sessionKey, session_id AS sessionId FROM core_archive_owed ORDER BY id LIMIT 1";
    for (let owed = db.get<Owed>(sql); owed; owed = db.get<Owed>(sql)) {
      const { id, sessionKey, sessionId } = owed;
      await (sessionId === null ? this.#server.forget(sessionKey) : this.#server.end(sessionKey, sessionId));
      await db.write(() => db.run("DELETE FROM core_archive_owed WHERE id = ?", id));
    }
  }
}
