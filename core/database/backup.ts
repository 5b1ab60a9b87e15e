import { chmodSync, existsSync, renameSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { App } from "../app.ts";
import { newBackupPath } from "../backups.ts";
import { codeOf, messageOf } from "../errors.ts";
import { type Connection, openSqlite } from "./driver.ts";
import { refuseNewer } from "./migrate.ts";

/** Markers in live transcripts must stay redeemable, so what was archived since the backup is kept. */
const KEEP_ARCHIVE = `
  INSERT INTO core_originals SELECT * FROM earlier.core_originals WHERE evicted_at IS NULL ON CONFLICT DO UPDATE SET evicted_at = NULL;
  INSERT OR IGNORE INTO core_original_bytes SELECT * FROM earlier.core_original_bytes;
  INSERT OR IGNORE INTO core_holders SELECT * FROM earlier.core_holders WHERE hash IN (SELECT hash FROM core_originals);`;

export interface Restored {
  /** Where the data from before the restore is now. */
  earlier?: string;
  /** The old file was corrupt and was moved away, so a running gateway still has that one open. */
  needsRestart: boolean;
}

/** A consistent copy, taken while others write. */
export function backUp(app: App, path: string = newBackupPath(app.dataDir, "chela.db")): string {
  if (existsSync(path)) throw new Error(`${path} exists already, and was left as it is`);
  if (!existsSync(dirname(path))) throw new Error(`there is no folder ${dirname(path)}`);
  app.db.connection.prepare("VACUUM INTO ?").run(path);
  chmodSync(path, 0o600);
  return path;
}

function openBackup(app: App, path: string): Connection {
  if (!existsSync(path)) throw new Error(`there is no ${path}`);
  if (statSync(path).isDirectory()) throw new Error(`${path} is a folder. Name a backup file`);
  if (resolve(path) === app.db.path) throw new Error(`${path} is the database itself, not a backup`);
  const source = openSqlite(path, { readonly: true });
  try {
    const verdict = source.pragma("quick_check(1)", { simple: true });
    if (verdict !== "ok") throw new Error(String(verdict));
    source.prepare("SELECT 1 FROM core_versions").get();
    refuseNewer(source, app.installed);
    return source;
  } catch (cause) {
    source.close();
    throw new Error(`${path} is not a usable backup of Chela's data (${messageOf(cause)}). Nothing was changed`, {
      cause,
    });
  }
}

function setAside(app: App): Restored {
  if (!existsSync(app.db.path)) return { needsRestart: false };
  try {
    return { earlier: backUp(app, newBackupPath(app.dataDir, "chela-before-restore.db")), needsRestart: false };
  } catch (error) {
    if (!/^SQLITE_(?:CORRUPT|NOTADB)/.test(codeOf(error))) throw error;
    const earlier = newBackupPath(app.dataDir, "chela.corrupt");
    app.db.close();
    for (const suffix of ["", "-wal", "-shm"])
      if (existsSync(app.db.path + suffix)) renameSync(app.db.path + suffix, earlier + suffix);
    return { earlier, needsRestart: true };
  }
}

/** Replaces the data in one transaction of SQLite's own backup interface, which a running gateway sees like any write. */
export async function restore(app: App, path: string): Promise<Restored> {
  const source = openBackup(app, path);
  try {
    const restored = setAside(app);
    // Opening makes the folder and the file, when this is a new machine.
    app.db.connection.pragma("user_version");
    app.db.close();
    await source.backup(app.db.path, { progress: () => 2 ** 31 - 1 });
    if (restored.earlier && !restored.needsRestart) {
      app.db.connection.prepare("ATTACH ? AS earlier").run(restored.earlier);
      await app.db.write(() => app.db.connection.exec(KEEP_ARCHIVE), { durable: true });
      app.db.connection.exec("DETACH earlier");
    }
    return restored;
  } finally {
    source.close();
  }
}
