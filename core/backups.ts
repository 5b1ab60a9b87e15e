import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

const KEPT_PER_NAME = 10;
const STAMP = /^\d{8}T\d{9}Z-\w{4}-/;

export function backupDirOf(dataDir: string): string {
  return join(dataDir, "backups");
}

/** A path that is not taken yet. Names start with the time, so that they sort by age. */
export function newBackupPath(dataDir: string, name: string): string {
  mkdirSync(backupDirOf(dataDir), { recursive: true, mode: 0o700 });
  const time = new Date().toISOString().replace(/[-:.]/g, "");
  return join(backupDirOf(dataDir), `${time}-${crypto.randomUUID().slice(0, 4)}-${name}`);
}

/** Oldest first. */
export function listBackups(dataDir: string): string[] {
  const dir = backupDirOf(dataDir);
  return existsSync(dir)
    ? readdirSync(dir)
        .filter((file) => STAMP.test(file))
        .sort()
    : [];
}

export function pruneBackups(dataDir: string): void {
  for (const files of Map.groupBy(listBackups(dataDir), (file) => file.replace(STAMP, "")).values()) {
    for (const file of files.slice(0, -KEPT_PER_NAME)) rmSync(join(backupDirOf(dataDir), file), { force: true });
  }
}
