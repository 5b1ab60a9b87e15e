import type { Database } from "../../../core/lib/index.ts";
import { type Cx, type Scope, senderOf, sharedMap } from "../../../core/sdk.ts";

const AUDIENCE = "memory.audience";
const audiences = sharedMap<string>("memory.audiences", 2000);

/** A space is the owner of a row. These are the names of those that belong to no chat or sender. */
export const EVERY_AGENT = "*/shared";
export const ownerSpace = (agentId: string): string => `${agentId}/owner`;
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
  space = `${scope.agentId}/${audienceOf(cx, scope)}`,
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

function audienceOf(cx: Cx<"host" | "sessions">, scope: Scope): string {
  const { keys } = cx.host;
  if (scope.local) return "owner";
  // Everyone in a group reads the replies, so there the owner too gets only the group's memory.
  if (scope.incognito || keys.read(scope.rootKey).group) return `chat:${scope.rootKey}`;
  if (scope.origin === "person") return personOf(scope);
  const known = lastAudience(cx, scope.sessionKey);
  if (known) return known;
  if (scope.parentKey) return lastAudience(cx, scope.parentKey) ?? `chat:${scope.rootKey}`;
  // A heartbeat can wake any conversation, so only the main one is taken for the owner's.
  const isOwnersWork =
    scope.origin === "cron"
      ? !keys.isPersonal(scope.rootKey)
      : scope.origin === "heartbeat" && keys.isMain(scope.rootKey);
  return isOwnersWork ? "owner" : `chat:${scope.rootKey}`;
}

function personOf(scope: Scope): string {
  if (scope.isOwner) return "owner";
  const sender = senderOf(scope);
  return sender ? `sender:${sender}` : `chat:${scope.rootKey}`;
}

/** The host resumes a turn that a restart cut short, and then no longer says whose it was. */
export function lastAudience(cx: Cx<"sessions">, sessionKey: string): string | undefined {
  return cx.state(audiences).get(sessionKey) ?? cx.sessions.stored(sessionKey, AUDIENCE);
}

/** Turns without a sender (a subagent, its report, a heartbeat) act for whoever last spoke in their conversation. */
export function noteAudience(cx: Cx<"host" | "sessions">, scope: Scope): void {
  const audience = audienceOf(cx, scope);
  cx.state(audiences).set(scope.sessionKey, audience);
  cx.sessions.store(scope.sessionKey, AUDIENCE, audience);
}
