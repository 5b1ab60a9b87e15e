import { basename, dirname } from "node:path";
import { newBackupPath } from "./backups.ts";
import type { Connection } from "./driver.ts";

/** SQL, or a function for what SQL cannot say. */
export type Migration = string | ((connection: Connection) => void);

export interface Schema {
  id: string;
  migrations?: readonly Migration[];
}

function versionsIn(connection: Connection): Map<string, number> {
  if (!connection.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'core_versions'").get()) return new Map();
  return new Map(connection.prepare("SELECT owner, version FROM core_versions").raw().all() as [string, number][]);
}

/** Throws, having written nothing, when a newer release wrote the file. */
export function refuseNewer(connection: Connection, schemas: readonly Schema[]): void {
  const versions = versionsIn(connection);
  for (const { id, migrations = [] } of schemas) {
    const found = versions.get(id) ?? 0;
    if (found > migrations.length) {
      throw new Error(
        `${connection.name} was written by a newer Chela (${id} data version ${found}; this release reads up to ${migrations.length}). Update Chela; the file was left untouched.`,
      );
    }
  }
}

export function migrate(connection: Connection, schemas: readonly Schema[]): void {
  const before = versionsIn(connection);
  const behind = schemas.filter(({ id, migrations = [] }) => (before.get(id) ?? 0) < migrations.length);
  if (behind.length === 0) return;
  // Creating an extension's first tables changes no data, so only an upgrade needs a copy.
  if (!connection.memory && behind.some(({ id }) => before.has(id))) backUp(connection);
  const apply = connection.transaction(() => {
    connection.exec("CREATE TABLE IF NOT EXISTS core_versions (owner TEXT PRIMARY KEY, version INTEGER NOT NULL)");
    // Another process may have migrated while this one waited for the lock.
    const versions = versionsIn(connection);
    for (const { id, migrations = [] } of behind) {
      const pending = migrations.slice(versions.get(id) ?? 0);
      for (const step of pending) typeof step === "string" ? connection.exec(step) : step(connection);
      if (pending.length > 0)
        connection.prepare("INSERT OR REPLACE INTO core_versions VALUES (?, ?)").run(id, migrations.length);
    }
  });
  apply.immediate();
}

function backUp(connection: Connection): void {
  const name = `${basename(connection.name, ".db")}-before-migration.db`;
  connection.prepare("VACUUM INTO ?").run(newBackupPath(dirname(connection.name), name));
}
