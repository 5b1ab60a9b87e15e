import { mkdirSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { LRUCache } from "lru-cache";
import { Backlog } from "./backlog.ts";
import { type Connection, openSqlite, type Statement } from "./driver.ts";
import { LOCK_PATIENCE_MS, LockWait } from "./lock-wait.ts";
import { migrate, refuseNewer, type Schema } from "./migrate.ts";
import { corruption, troubleOf } from "./troubles.ts";

export const IN_MEMORY = ":memory:";
const CACHED_STATEMENTS = 500;
const CREATION_MS = 1000;

/** The part of a database that every copy of Chela in the process shares. */
export interface OpenFile {
  connection?: Connection;
  migrated: Set<string>;
  statements: LRUCache<string, Statement>;
  /** Which file the connection is on, or nothing when it should be opened again. */
  inode?: bigint;
  lock: LockWait;
  backlog: Backlog;
}

export interface WriteOptions {
  /** Survives a power cut once acknowledged, for about 1 ms more. */
  durable?: boolean;
  /** How long to keep trying while another process holds the lock. */
  patienceMs?: number;
}

export function closedFile(): OpenFile {
  return {
    migrated: new Set(),
    statements: new LRUCache({ max: CACHED_STATEMENTS }),
    lock: new LockWait(),
    backlog: new Backlog(),
  };
}

/** A SQLite file that opens and migrates on first use. */
export class Database {
  readonly path: string;
  readonly #schemas: readonly Schema[];
  readonly #file: OpenFile;
  readonly #reopens: boolean;

  /** A shared `file` stays open for good, so it is opened again when it was replaced or read-only. */
  constructor(path: string, schemas: readonly Schema[], file?: OpenFile) {
    this.path = path;
    this.#schemas = schemas;
    this.#file = file ?? closedFile();
    this.#reopens = file !== undefined && path !== IN_MEMORY;
  }

  get connection(): Connection {
    const file = this.#file;
    file.connection ??= this.#open();
    if (!this.#schemas.every(({ id }) => file.migrated.has(id))) {
      refuseNewer(file.connection, this.#schemas);
      migrate(file.connection, this.#schemas);
      for (const { id } of this.#schemas) file.migrated.add(id);
    }
    return file.connection;
  }

  /** A cached statement. Statements are shared, so do not switch one to `pluck` or `raw`. */
  prepare<Row = unknown>(sql: string): Statement<Row> {
    const { connection } = this;
    const { statements } = this.#file;
    if (!statements.has(sql)) statements.set(sql, connection.prepare(sql));
    return statements.get(sql) as Statement<Row>;
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.prepare<Row>(sql).get(...values);
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.prepare<Row>(sql).all(...values);
  }

  /** Call it inside `write`. */
  run(sql: string, ...values: unknown[]): { changes: number; lastInsertRowid: number | bigint } {
    return this.prepare(sql).run(...values);
  }

  /**
   * Runs `work`, which must be synchronous, in one immediate transaction. The first try happens before this
   * returns, so an uncontended write can be read back at once.
   */
  write<T>(work: () => T, { durable = false, patienceMs = LOCK_PATIENCE_MS }: WriteOptions = {}): Promise<T> {
    const file = this.#file;
    return file.lock.persist(() => {
      // Earlier records go first, or they would bring back a session that this write deletes.
      if (!file.connection?.inTransaction) file.backlog.drain();
      return this.#transact(work, durable);
    }, patienceMs);
  }

  /** The same for a record that nobody waits for. While the database takes no writes, it waits in memory. */
  writeSoon(work: () => unknown, onFault: (error: unknown) => void): void {
    const { backlog, lock } = this.#file;
    backlog.add(() => lock.attempt(() => this.#transact(work, false)), onFault);
  }

  close(): void {
    this.#file.backlog.close();
    this.#disconnect();
  }

  #disconnect(): void {
    this.#file.connection?.close();
    Object.assign(this.#file, { connection: undefined, migrated: new Set() });
    this.#file.statements.clear();
  }

  #transact<T>(work: () => T, durable: boolean): T {
    const file = this.#file;
    if (file.connection?.inTransaction) return file.connection.transaction(work)();
    // A write to a file that was moved away would be acknowledged, and lost.
    if (this.#reopens && file.connection && file.inode !== this.#inode()) this.#disconnect();
    const { connection } = this;
    // Many writers that each wait for a lock, however briefly, would freeze the gateway between them.
    const busyWaitMs = file.lock.isLocked && connection.pragma("busy_timeout", { simple: true });
    if (busyWaitMs) connection.pragma("busy_timeout = 0");
    if (durable) connection.pragma("synchronous = FULL");
    try {
      return connection.transaction(work).immediate();
    } catch (error) {
      // SQLite decides at opening whether a file is read-only.
      if (troubleOf(error)?.kind === "read-only") file.inode = undefined;
      throw error;
    } finally {
      if (durable) connection.pragma("synchronous = NORMAL");
      if (busyWaitMs) connection.pragma(`busy_timeout = ${busyWaitMs}`);
    }
  }

  #inode(): bigint {
    return statSync(this.path, { bigint: true, throwIfNoEntry: false })?.ino ?? -1n;
  }

  #open(): Connection {
    if (this.path !== IN_MEMORY) mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    const before = this.#reopens ? statSync(this.path, { throwIfNoEntry: false }) : undefined;
    // SQLite takes an empty file for a new one, which it is only while another process is creating it.
    if (before?.size === 0 && (before.mtimeMs !== before.birthtimeMs || Date.now() - before.mtimeMs > CREATION_MS))
      throw corruption("the file was cut to 0 bytes");
    try {
      return this.#connect("NORMAL");
    } catch (error) {
      if (!this.#reopens || !["full", "io"].includes(troubleOf(error)?.kind ?? "")) throw error;
      if (before) return this.#connectAlone();
      rmSync(this.path, { force: true });
      throw error;
    }
  }

  /** A full disk has no room for the file through which processes share a database. One process can do without it. */
  #connectAlone(): Connection {
    const connection = this.#connect("EXCLUSIVE");
    const letGo = (): void => {
      if (this.#file.connection === connection) this.#disconnect();
    };
    setImmediate(letGo).unref();
    return connection;
  }

  #connect(locking: "NORMAL" | "EXCLUSIVE"): Connection {
    const connection = openSqlite(this.path);
    try {
      connection.pragma(`locking_mode = ${locking}`);
      refuseNewer(connection, this.#schemas);
      connection.pragma("journal_mode = WAL");
      connection.pragma("synchronous = NORMAL");
      connection.pragma("foreign_keys = ON");
      // Deleted content is zeroed, so that a forgotten session or fact leaves no trace in free pages.
      connection.pragma("secure_delete = ON");
      connection.pragma("temp_store = MEMORY");
      if (this.#reopens) this.#file.inode = this.#inode();
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    }
  }
}
