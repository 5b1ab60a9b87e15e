import { accessSync, constants, existsSync, statfsSync } from "node:fs";
import { redisChecks } from "../../../../core/admin.ts";
import { checkIntact, DAY_MS, messageOf, troubleOf } from "../../../../core/lib/index.ts";
import { archiveSettings, type Check, type Cx } from "../../../../core/sdk.ts";
import { capWarning } from "../archive/cap-warning.ts";

const MEGABYTE = 2 ** 20;
const LOW_DISK_MEGABYTES = 50;

async function databaseCheck({ db, dataDir }: Cx<"dataDir" | "db">): Promise<Check> {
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
    return {
      name,
      state: "broken",
      detail: `${detail}. Until that is mended, ${effect}.`,
      fix,
      zh: `数据库无法使用，修复前不会保存任何内容。${detail} ${fix ?? ""}`,
    };
  }
}

function diskChecks({ dataDir }: Cx<"dataDir">): Check[] {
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
      zh: `磁盘快满了，只剩 ${free} MB，请清理空间。`,
    },
  ];
}

async function archiveCheck(cx: Cx<"archive">): Promise<Check> {
  const { originals, bytes } = await cx.archive.size();
  const { maxMegabytes } = cx.settings.get(archiveSettings);
  const detail = `${originals} originals, ${(bytes / MEGABYTE).toFixed(1)} of ${maxMegabytes} MB`;
  const fix = await capWarning(cx);
  return { name: "archive", state: fix ? "partial" : "works", detail, fix };
}

function faultChecks(cx: Cx<"bundle">): Check[] {
  const entries = cx.bundle.journal.read({ kind: "core.fault", since: cx.now() - DAY_MS, limit: 5 });
  return entries
    .filter(({ subject }) => subject !== "settings")
    .map(({ at, subject, data }) => ({
      name: "recent fault",
      state: "partial",
      detail: `${new Date(at).toISOString()} ${subject}: ${data.message}`,
    }));
}

export async function dataChecks(cx: Cx<"archive" | "dataDir" | "db" | "bundle" | "redis">): Promise<Check[]> {
  const database = await databaseCheck(cx);
  const redis = cx.redis ? await redisChecks(cx.redis) : [];
  const canStore = [database, ...redis].every(({ state }) => state !== "broken");
  return [
    database,
    ...redis,
    ...diskChecks(cx),
    ...(canStore ? [await archiveCheck(cx)] : []),
    ...(database.state === "works" ? faultChecks(cx) : []),
  ];
}
