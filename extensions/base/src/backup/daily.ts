import { existsSync, statfsSync, statSync } from "node:fs";
import {
  Child,
  DAILY,
  DAY_MS,
  listBackups,
  messageOf,
  newBackupPath,
  programPath,
  pruneBackups,
  timeOf,
} from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";

const TIMEOUT_MS = 1_800_000;

/** Copies the database once a day, in a process of its own: the copy of a large one takes many seconds. */
async function backUpDaily({ db, dataDir, rootDir, now }: Cx<"dataDir" | "db" | "rootDir">): Promise<void> {
  const hasOne = listBackups(dataDir).some((name) => name.endsWith(DAILY) && Math.abs(now() - timeOf(name)) < DAY_MS);
  if (hasOne || !existsSync(db.path)) return;
  // This throws for a file that cannot be opened, whose copy must not push a good one out.
  db.connection.pragma("user_version");
  const { bavail, bsize } = statfsSync(dataDir);
  if (bavail * bsize < 2 * statSync(db.path).size)
    throw new Error(`the disk of ${dataDir} has no room for the daily backup. Free some space`);
  const program = programPath(rootDir, "extensions/base/src/backup/daily.child.ts");
  const copier = new Child({ program, timeoutMs: TIMEOUT_MS, idleMs: 0 });
  await copier.ask({ from: db.path, to: newBackupPath(dataDir, DAILY, now()) }).catch((cause) => {
    throw new Error(`the daily backup failed: ${messageOf(cause)}`, { cause });
  });
}

export async function keepBackups(cx: Cx<"bundle" | "dataDir" | "db" | "rootDir">): Promise<void> {
  if (cx.bundle.leads) await cx.faults.as("backup").contain(() => backUpDaily(cx));
  pruneBackups(cx.dataDir, cx.now());
}
