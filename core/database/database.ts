import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../errors.ts";
import { setBounded } from "../values.ts";
import { type Connection, openSqlite, type Statement } from "./driver.ts";
import { migrate, refuseNewer, type Schema } from "./migrate.ts";

export const IN_MEMORY = ":memory:";
const LOCK_PATIENCE_MS = 5000;
const CACHED_STATEMENTS = 500;

/** The part of a database that every copy of Chela in the process shares. */
export interface OpenFile {
  connection?: Connection;
  migrated: Set<string>;
  statements: Map<string, Statement>;
}

export interface WriteOptions {
  /** Survives a power cut once acknowledged, for about 1 ms more. */
  durable?: boolean;
  /** How long to keep trying while another process holds the lock. */
  patienceMs?: number;
}

export function closedFile(): OpenFile {
  return { migrated: new Set(), statements: new Map() };
}

/** A SQLite file that opens and migrates on first use. */
export class Database {
  readonly path: string;
  readonly #schemas: readonly Schema[];
  readonly #file: OpenFile;

  constructor(path: string, schemas: readonly Schema[], file: OpenFile = closedFile()) {
    this.path = path;
    this.#schemas = schemas;
    this.#file = file;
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
    return (statements.get(sql) ??
      setBounded(statements, sql, connection.prepare(sql), CACHED_STATEMENTS)) as Statement<Row>;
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
  async write<T>(work: () => T, { durable = false, patienceMs = LOCK_PATIENCE_MS }: WriteOptions = {}): Promise<T> {
    const deadline = performance.now() + patienceMs;
    for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 2, 400)) {
      try {
        return this.#transact(work, durable);
      } catch (error) {
        if (!codeOf(error).startsWith("SQLITE_BUSY") || performance.now() > deadline) throw error;
      }
      await sleep(pauseMs * (0.5 + Math.random()));
    }
  }

  close(): void {
    this.#file.connection?.close();
    Object.assign(this.#file, closedFile(), { connection: undefined });
  }

  #transact<T>(work: () => T, durable: boolean): T {
    const { connection } = this;
    if (!durable || connection.inTransaction) return connection.transaction(work).immediate();
    connection.pragma("synchronous = FULL");
    try {
      return connection.transaction(work).immediate();
    } finally {
      connection.pragma("synchronous = NORMAL");
    }
  }

  #open(): Connection {
    if (this.path !== IN_MEMORY) mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    const connection = openSqlite(this.path);
    try {
      refuseNewer(connection, this.#schemas);
      connection.pragma("journal_mode = WAL");
      connection.pragma("synchronous = NORMAL");
      connection.pragma("foreign_keys = ON");
      // Deleted content is zeroed, so that a forgotten session or fact leaves no trace in free pages.
      connection.pragma("secure_delete = ON");
      connection.pragma("temp_store = MEMORY");
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    }
  }
}
