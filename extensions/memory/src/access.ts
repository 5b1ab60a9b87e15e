import type { Database } from "../../../core/lib/index.ts";
import { type Cx, OWNER, type Scope } from "../../../core/sdk.ts";

/** A space is the owner of a row. These are the names of those that belong to no chat or sender. */
export const EVERY_AGENT = "*/shared";
export const ownerSpace = (agentId: string): string => `${agentId}/${OWNER}`;
export const sharedSpace = (agentId: string): string => `${agentId}/shared`;

/** One caller's view of memory. */
export interface Memory {
  scope: Scope;
  db: Database;
  /** `db` itself, except in an incognito session. */
  disk: Database;
  now(): number;
  /** Where it writes. */
  space: string;
  readable: string[];
  /** What it may correct and delete. */
  writable: string[];
}

export function openMemory(
  cx: Cx<"db" | "host" | "sessions">,
  scope: Scope,
  space = `${scope.agentId}/${cx.sessions.audienceOf(scope)}`,
): Memory {
  const readable = [...new Set([space, sharedSpace(scope.agentId), EVERY_AGENT])];
  return {
    scope,
    db: cx.db.for(scope),
    disk: cx.db,
    now: cx.now,
    space,
    readable,
    writable: scope.isOwner ? readable : [space],
  };
}

export function isOwners({ space, scope }: Memory): boolean {
  return space === ownerSpace(scope.agentId);
}
