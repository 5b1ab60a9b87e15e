import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../time.ts";

export const DAILY = "daily-chela.db";
const KEPT_DAILY = 3;
const KEPT_PER_NAME = 10;
const STAMP = /^(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\d)(\d{3})Z-\w{4}-/;

export function backupDirOf(dataDir: string): string {
  return join(dataDir, "backups");
}

/** A path that is not taken yet. Its name starts with the time. */
export function newBackupPath(dataDir: string, name: string, now: number = Date.now()): string {
  mkdirSync(backupDirOf(dataDir), { recursive: true, mode: 0o700 });
  const time = new Date(now).toISOString().replace(/[-:.]/g, "");
  return join(backupDirOf(dataDir), `${time}-${crypto.randomUUID().slice(0, 4)}-${name}`);
}

export function timeOf(name: string): number {
  return Date.parse(name.match(STAMP)?.[0].replace(STAMP, "$1-$2-$3:$4:$5.$6Z") ?? "");
}

/** Oldest first. One that a wrong clock dated in the future must not pass for the newest. */
export function listBackups(dataDir: string, now: number = Date.now()): string[] {
  const dir = backupDirOf(dataDir);
  const rank = (name: string): number => (timeOf(name) > now + DAY_MS ? 0 : timeOf(name));
  return (existsSync(dir) ? readdirSync(dir) : []).filter((name) => STAMP.test(name)).sort((a, b) => rank(a) - rank(b));
}

export function pruneBackups(dataDir: string, now: number): void {
  for (const [kind, names] of Map.groupBy(listBackups(dataDir, now), (name) => name.replace(STAMP, ""))) {
    const kept = kind.endsWith(".tmp") ? 0 : kind === DAILY ? KEPT_DAILY : KEPT_PER_NAME;
    // A draft that is a day old was left by a killed process.
    const spare = kept > 0 ? names.slice(0, -kept) : names.filter((name) => now - timeOf(name) > DAY_MS);
    for (const name of spare) rmSync(join(backupDirOf(dataDir), name), { force: true });
  }
}
