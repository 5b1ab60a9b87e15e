import { createRequire } from "node:module";
import type Sqlite from "better-sqlite3";
import { processWide } from "../process-wide.ts";

export type Connection = Sqlite.Database;
export type Statement<Row = unknown> = Sqlite.Statement<unknown[], Row>;

/** A longer busy wait would freeze the gateway; writers retry asynchronously instead. */
const BUSY_WAIT_MS = 50;

/**
 * The only way to open a SQLite file. Two copies of the driver in one process ignore each other's locks and
 * corrupt the file, so every copy of this module shares one constructor. Never call it from a worker thread.
 */
export function openSqlite(path: string, options: Sqlite.Options = {}): Connection {
  const Driver = processWide<typeof Sqlite>("sqlite", () => createRequire(import.meta.url)("better-sqlite3"));
  return new Driver(path, { timeout: BUSY_WAIT_MS, ...options });
}
