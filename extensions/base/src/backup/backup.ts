import { copyFileSync, existsSync, renameSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { carryOriginals } from "../../../../core/admin.ts";
import {
  type Connection,
  checkIntact,
  codeOf,
  copyDatabase,
  messageOf,
  newBackupPath,
  openSqlite,
  refuseNewer,
  troubleOf,
} from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";

const LOCK_TRIES = 50;
const LOCK_PAUSE_MS = 100;

export interface Restored {
  /** Where the data from before the restore is now. */
  earlier?: string;
  /** How many originals the data from before was too damaged to give up, at least. */
  unreadable: number;
}

export function backUp(cx: Cx<"dataDir" | "db">, path: string = newBackupPath(cx.dataDir, "chela.db")): string {
  if (existsSync(path)) throw new Error(`${path} exists already, and was left as it is`);
  if (!existsSync(dirname(path))) throw new Error(`there is no folder ${dirname(path)}`);
  copyDatabase(cx.db.connection, path);
  return path;
}

function openBackup(cx: Cx<"bundle" | "db">, path: string): Connection {
  if (!existsSync(path)) throw new Error(`there is no ${path}`);
  if (statSync(path).isDirectory()) throw new Error(`${path} is a folder. Name a backup file`);
  if (resolve(path) === cx.db.path) throw new Error(`${path} is the database itself, not a backup`);
  const source = openSqlite(path, { readonly: true });
  try {
    checkIntact(source);
    source.prepare("SELECT 1 FROM core_versions").get();
    refuseNewer(source, cx.bundle.installed);
    return source;
  } catch (cause) {
    source.close();
    throw new Error(`${path} is not a usable backup of Chela's data (${messageOf(cause)}). Nothing was changed`, {
      cause,
    });
  }
}

function isCorrupt({ db }: Cx<"db">): boolean {
  try {
    checkIntact(db.connection);
    return false;
  } catch (error) {
    if (troubleOf(error)?.kind === "corrupt") return true;
    throw error;
  }
}

/**
 * A running gateway sees at its next write that the file is another. Windows does not move a file that is open, so
 * there it is copied, and stays.
 */
function setAside({ db, dataDir }: Cx<"dataDir" | "db">): { path: string; stays: boolean } {
  const path = newBackupPath(dataDir, "chela.corrupt");
  db.close();
  const present = (base: string, suffixes: string[]): string[] => suffixes.filter((each) => existsSync(base + each));
  try {
    for (const suffix of present(db.path, ["-wal", "-shm", ""])) renameSync(db.path + suffix, path + suffix);
    return { path, stays: false };
  } catch (error) {
    for (const suffix of present(path, ["-wal", "-shm"])) renameSync(path + suffix, db.path + suffix);
    if (!["EBUSY", "EPERM"].includes(codeOf(error))) throw error;
    for (const suffix of present(db.path, ["-wal", ""])) copyFileSync(db.path + suffix, path + suffix);
    return { path, stays: true };
  }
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
export async function restore(cx: Cx<"bundle" | "dataDir" | "db">, path: string): Promise<Restored> {
  const source = openBackup(cx, path);
  try {
    const hadData = existsSync(cx.db.path);
    const corrupt = hadData && isCorrupt(cx) ? setAside(cx) : undefined;
    let earlier = corrupt?.path;
    // Opening makes the folder and the file, when there is none.
    if (!corrupt?.stays) cx.db.connection.pragma("user_version");
    await overwrite(cx.db.path, source, () => {
      if (hadData) earlier ??= backUp(cx, newBackupPath(cx.dataDir, "chela-before-restore.db"));
    }).catch((cause) => {
      if (!corrupt?.stays) throw cause;
      const fix = "Stop the gateway and whatever else uses it, and restore again";
      throw new Error(`${cx.db.path} is too damaged to be replaced while it is open. ${fix}`, { cause });
    });
    // The backup may be of an older release, and opening migrates it.
    cx.db.close();
    return { earlier, unreadable: earlier && statSync(earlier).size > 0 ? await carryOriginals(earlier, cx.db) : 0 };
  } finally {
    source.close();
  }
}
