import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { hashOf, lazy } from "../../../../core/lib/index.ts";
import { type Cx, sharedMap, sharedValue } from "../../../../core/sdk.ts";
import type { Sample } from "../agents/health.ts";
import { RedisStore } from "../redis/redis-store.ts";
import { teamSettings } from "../settings.ts";
import { SqliteStore } from "../storage/sqlite-store.ts";
import type { Change } from "../storage/store.ts";
import type { Team } from "../team.ts";

/** What the gateway's copies of the plugin share in memory. */
interface Live {
  /** Absent while no scheduler runs in this process. */
  kick?: () => void;
  /** Tells the other gateways on Redis. */
  committed?: (changes: readonly Change[]) => void;
}

export const couriers = lazy(() => import("../redis/courier.ts"));

const live = sharedValue<Live>("team.live", () => ({}));
/** Each agent's latest model calls. */
export const recentTraffic = sharedMap<Sample[]>("team.traffic", 1000);

export const liveOf = (cx: Cx): Live => cx.state(live);

export function teamOf(cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">): Team {
  const { redis } = cx;
  const announce = async (changes: readonly Change[]): Promise<void> => {
    const { committed } = liveOf(cx);
    if (committed) committed(changes);
    else if (redis && changes.some(({ key }) => key.startsWith("task:")))
      await cx.faults.contain(async () => (await couriers()).announceOnce(redis.place, team, changes));
  };
  const team: Team = {
    store: redis ? new RedisStore(redis, announce) : new SqliteStore(cx.db),
    gateway: redis?.place.gateway ?? hashOf(`${hostname()}\n${cx.host.stateDir}`),
    keys: cx.host.keys,
    now: cx.now,
    newId: () => randomBytes(5).toString("hex"),
    settings(agentId) {
      if (agentId === undefined) return cx.settings.get(teamSettings);
      const workspace = cx.host.agents.workspaceOf(agentId);
      return cx.settings.get(teamSettings, { agentId, workspace, project: workspace });
    },
    record: ({ kind, sessionKey, ...event }) =>
      cx.journal.record(sessionKey === undefined ? undefined : cx.sessions.get(sessionKey), {
        ...event,
        kind: `team.${kind}`,
      }),
  };
  return team;
}
