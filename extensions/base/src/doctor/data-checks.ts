import { accessSync, constants, existsSync, statfsSync } from "node:fs";
import type { App } from "../../../../core/runtime/runtime.ts";
import { capWarning } from "../archive/cap-warning.ts";
import { archiveSettings } from "../../../../core/services/settings/core-tables.ts";
import { checkIntact } from "../../../../core/lib/sqlite/copy.ts";
import { troubleOf } from "../../../../core/lib/sqlite/troubles.ts";
import { messageOf } from "../../../../core/lib/errors.ts";
import type { Check } from "../../../../core/contract/extension.ts";
import { redisChecks } from "../../../../core/services/redis/checks.ts";
import { DAY_MS } from "../../../../core/lib/time.ts";

const MEGABYTE = 2 ** 20;
const LOW_DISK_MEGABYTES = 50;

async function databaseCheck({ db, dataDir }: App): Promise<Check> {
  const name = "database";
  try {
    for (const path of [dataDir, db.path, `${db.path}-wal`, `${db.path}-shm`])
      if (existsSync(path)) accessSync(path, constants.W_OK);
    checkIntact(db.connection);
    await db.write(
      () => db.connection.pragma(`user_version = ${db.connection.pragma("user_version", { simple: true })}`),
      { patienceMs: 2000 },
    );
    return { name, state: "works", detail: db.path };
  } catch (error) {
    const { cause, fix } = troubleOf(error) ?? {};
    const detail = cause ? `${db.path} ${cause} (${messageOf(error)})` : messageOf(error);
    const effect = "nothing is stored, output goes uncut, and the guard asks about each call that it cannot check";
    return { name, state: "broken", detail: `${detail}. Until that is mended, ${effect}.`, fix };
  }
}

function diskChecks({ dataDir }: App): Check[] {
  if (!existsSync(dataDir)) return [];
  const { bavail, bsize } = statfsSync(dataDir);
  const free = Math.floor((bavail * bsize) / MEGABYTE);
  if (free >= LOW_DISK_MEGABYTES) return [];
  return [
    {
      name: "disk",
      state: free === 0 ? "broken" : "partial",
      detail: `the disk of ${dataDir} is nearly full: ${free} MB free`,
      fix: "Free some space.",
    },
  ];
}

async function archiveCheck(app: App): Promise<Check> {
  const { originals, bytes } = await app.archive.size();
  const { maxMegabytes } = app.settings.get(archiveSettings);
  const detail = `${originals} originals, ${(bytes / MEGABYTE).toFixed(1)} of ${maxMegabytes} MB`;
  const fix = await capWarning(app);
  return { name: "archive", state: fix ? "partial" : "works", detail, fix };
}

function faultChecks(app: App): Check[] {
  const entries = app.journal.read({ kind: "core.fault", since: app.now() - DAY_MS, limit: 5 });
  return entries
    .filter(({ subject }) => subject !== "settings")
    .map(({ at, subject, data }) => ({
      name: "recent fault",
      state: "partial",
      detail: `${new Date(at).toISOString()} ${subject}: ${data.message}`,
    }));
}

export async function dataChecks(app: App): Promise<Check[]> {
  const database = await databaseCheck(app);
  const redis = app.redis ? await redisChecks(app.redis) : [];
  const canStore = [database, ...redis].every(({ state }) => state !== "broken");
  return [
    database,
    ...redis,
    ...diskChecks(app),
    ...(canStore ? [await archiveCheck(app)] : []),
    ...(database.state === "works" ? faultChecks(app) : []),
  ];
}
