import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import type { App } from "../../../../core/runtime/runtime.ts";
import { hashOf } from "../../../../core/lib/marker.ts";
import type { Sample } from "../agents/health.ts";
import { RedisStore } from "../redis/redis-store.ts";
import { teamSettings } from "../settings.ts";
import { SqliteStore } from "../storage/sqlite-store.ts";
import type { Change } from "../storage/store.ts";
import type { Team } from "../team.ts";

/** What the gateway's copies of the plugin share in memory. */
export interface Live {
  /** Absent while no scheduler runs in this process. */
  kick?: () => void;
  /** Tells the other gateways on Redis. */
  committed?: (changes: readonly Change[]) => void;
  traffic: Map<string, Sample[]>;
}

export function liveOf(app: App): Live {
  return app.shared<Live>("team.live", () => ({ traffic: new Map() }));
}

export function teamOf(app: App): Team {
  const { redis } = app;
  return {
    store: redis ? new RedisStore(redis, (changes) => liveOf(app).committed?.(changes)) : new SqliteStore(app.db),
    gateway: redis?.place.gateway ?? app.shared("team.gateway", () => hashOf(`${hostname()}\n${app.stateDir}`)),
    now: app.now,
    newId: () => randomBytes(5).toString("hex"),
    settings(agentId) {
      if (agentId === undefined) return app.settings.get(teamSettings);
      const workspace = app.workspaceOf(agentId);
      return app.settings.get(teamSettings, { agentId, workspace, project: workspace });
    },
    record: ({ kind, sessionKey, ...event }) =>
      app.journal.record(sessionKey === undefined ? undefined : app.sessions.get(sessionKey), {
        ...event,
        kind: `team.${kind}`,
      }),
  };
}
