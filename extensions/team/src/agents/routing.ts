import type { Route } from "../tasks/records.ts";
import type { Session } from "./sessions.ts";

export interface RouteRequest {
  taskId: string;
  owner: string;
  /** The session that the task last ran in or was lined up for. */
  preferred?: string;
  maxSessions: number;
}

/** Picks among one agent's sessions, given with the longest unused first. A session never serves two owners. */
export function route(pool: readonly Session[], { taskId, owner, preferred, maxSessions }: RouteRequest): Route {
  const free = pool.filter((session) => session.taskId === undefined);
  const idle = free.filter((session) => session.owner === owner && session.state === "idle");
  const reused = idle.find(({ key }) => key === preferred) ?? idle.at(-1);
  if (reused) return { kind: "ReusedIdle", sessionKey: reused.key, reason: "a session of the same owner is idle" };
  if (pool.length < maxSessions)
    return { kind: "Spawned", reason: `${pool.length} of ${maxSessions} sessions exist, and none can be reused` };
  if (free[0]) return { kind: "Spawned", evict: free[0].key, reason: "the longest unused session made room" };
  const active = pool.find((session) => session.owner === owner && (session.backlog ?? taskId) === taskId);
  if (active)
    return { kind: "ReusedActive", sessionKey: active.key, reason: "it is next in a busy session of the same owner" };
  return { kind: "DeferredSaturated", reason: `all ${maxSessions} sessions are busy` };
}
