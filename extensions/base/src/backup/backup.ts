import { existsSync, renameSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../../../../core/runtime/runtime.ts";
import { carryOriginals } from "../../../../core/services/archive/carry.ts";
import { newBackupPath } from "../../../../core/lib/sqlite/backups.ts";
import { messageOf } from "../../../../core/lib/errors.ts";
import { checkIntact, copyDatabase } from "../../../../core/lib/sqlite/copy.ts";
import { type Connection, openSqlite } from "../../../../core/lib/sqlite/driver.ts";
import { refuseNewer } from "../../../../core/lib/sqlite/migrate.ts";
import { troubleOf } from "../../../../core/lib/sqlite/troubles.ts";

const LOCK_TRIES = 50;
const LOCK_PAUSE_MS = 100;

export interface Restored {
  /** Where the data from before the restore is now. */
  earlier?: string;
  /** How many originals the data from before was too damaged to give up, at least. */
  unreadable: number;
}

export function backUp(app: App, path: string = newBackupPath(app.dataDir, "chela.db")): string {
  if (existsSync(path)) throw new Error(`${path} exists already, and was left as it is`);
  if (!existsSync(dirname(path))) throw new Error(`there is no folder ${dirname(path)}`);
  copyDatabase(app.db.connection, path);
  return path;
}

function openBackup(app: App, path: string): Connection {
  if (!existsSync(path)) throw new Error(`there is no ${path}`);
  if (statSync(path).isDirectory()) throw new Error(`${path} is a folder. Name a backup file`);
  if (resolve(path) === app.db.path) throw new Error(`${path} is the database itself, not a backup`);
  const source = openSqlite(path, { readonly: true });
  try {
    checkIntact(source);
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

function isCorrupt({ db }: App): boolean {
  try {
    checkIntact(db.connection);
    return false;
  } catch (error) {
    if (troubleOf(error)?.kind === "corrupt") return true;
    throw error;
  }
}

/** A running gateway sees at its next write that the file is another. */
function moveAway({ db, dataDir }: App): string {
  const path = newBackupPath(dataDir, "chela.corrupt");
  db.close();
  for (const suffix of ["-wal", "-shm", ""])
    if (existsSync(db.path + suffix)) renameSync(db.path + suffix, path + suffix);
  return path;
}

/** One transaction of SQLite's own backup interface. `first` runs once it has the lock, and nobody else can write. */
async function overwrite(path: string, source: Connection, first: () => void): Promise<void> {
  let isCopying = false;
  const progress = (): number => {
    if (!isCopying) first();
    isCopying = true;
    return 2 ** 31 - 1;
  };
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    // The driver also resolves when it met a lock, and copied nothing.
    await source.backup(path, { progress });
    if (isCopying) return;
    await sleep(LOCK_PAUSE_MS);
  }
  throw new Error(`${path} is locked by another process. Nothing was changed`);
}

/** Replaces the data, which a running gateway sees like any write. */
export async function restore(app: App, path: string): Promise<Restored> {
  const source = openBackup(app, path);
  try {
    const hadData = existsSync(app.db.path);
    let earlier = hadData && isCorrupt(app) ? moveAway(app) : undefined;
    // Opening makes the folder and the file, when there is none.
    app.db.connection.pragma("user_version");
    await overwrite(app.db.path, source, () => {
      if (hadData) earlier ??= backUp(app, newBackupPath(app.dataDir, "chela-before-restore.db"));
    });
    // The backup may be of an older release, and opening migrates it.
    app.db.close();
    return { earlier, unreadable: earlier && statSync(earlier).size > 0 ? await carryOriginals(earlier, app.db) : 0 };
  } finally {
    source.close();
  }
}
