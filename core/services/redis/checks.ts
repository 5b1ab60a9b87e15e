import type { Check } from "../../contract/check.ts";
import { messageOf } from "../../lib/errors.ts";
import type { RedisLink } from "./link.ts";

/** What BullMQ asks for. */
const OLDEST = "6.2";

export async function redisChecks(link: RedisLink): Promise<Check[]> {
  const name = "redis";
  let info: string;
  try {
    // Hosted servers often bar CONFIG, and INFO tells as much.
    info = await link.run((client) => client.info());
  } catch (error) {
    const detail = `${messageOf(error)} Until then new tasks are refused, and output goes uncut.`;
    return [{ name, state: "broken", detail, fix: "Start Redis, or correct redis.url." }];
  }
  const field = (key: string): string | undefined => new RegExp(`^${key}:(\\S+)`, "m").exec(info)?.[1];
  const version = field("redis_version") ?? OLDEST;
  const policy = field("maxmemory_policy") ?? "noeviction";
  const risks: [boolean, Check["state"], string, string][] = [
    [
      version.localeCompare(OLDEST, "en", { numeric: true }) < 0,
      "broken",
      `is version ${version}, and the team needs ${OLDEST}`,
      `Upgrade Redis to ${OLDEST} or later.`,
    ],
    [field("cluster_enabled") === "1", "broken", "is a cluster, which Chela cannot use", "Use a single server."],
    [field("role") === "slave", "broken", "is a replica", "Point redis.url at the primary."],
    [
      policy !== "noeviction",
      "partial",
      `has the eviction policy ${policy}, so it may drop data when its memory is full`,
      "Set maxmemory-policy to noeviction.",
    ],
    [
      field("aof_enabled") === "0",
      "partial",
      "has no append-only file, so a crash loses every original and task since its last snapshot, if it takes any",
      "Set appendonly to yes.",
    ],
  ];
  const checks = risks.flatMap(([found, state, detail, fix]): Check[] =>
    found ? [{ name, state, detail: `Redis at ${link.address} ${detail}`, fix }] : [],
  );
  return checks.length > 0 ? checks : [{ name, state: "works", detail: link.address }];
}
