import type { Database } from "../../../core/lib/index.ts";
import { type Cx, type Scope, senderOf } from "../../../core/sdk.ts";

const REMEMBERED_SESSIONS = 2000;
const AUDIENCE = "memory.audience";
const PEER_KEY = /:(?:direct|dm):/i;

/** A space is the owner of a row. These are the names of those that belong to no chat or sender. */
export const EVERY_AGENT = "*/shared";
export const ownerSpace = (agentId: string): string => `${agentId}/owner`;
export const sharedSpace = (agentId: string): string => `${agentId}/shared`;

/** One caller's view of memory. */
export interface Memory {
  cx: Cx;
  scope: Scope;
  db: Database;
  /** Where it writes. */
  space: string;
  readable: string[];
  /** What it may correct and delete. */
  writable: string[];
}

export function openMemory(
  cx: Cx<"db" | "sessions">,
  scope: Scope,
  space = `${scope.agentId}/${audienceOf(cx, scope)}`,
): Memory {
  const readable = [...new Set([space, sharedSpace(scope.agentId), EVERY_AGENT])];
  return { cx, scope, db: cx.db.for(scope), space, readable, writable: scope.isOwner ? readable : [space] };
}

export function isOwners({ space, scope }: Memory): boolean {
  return space === ownerSpace(scope.agentId);
}

function audienceOf(cx: Cx<"sessions">, scope: Scope): string {
  if (scope.local) return "owner";
  // Everyone in a group reads the replies, so there the owner too gets only the group's memory.
  if (scope.incognito || isGroupKey(scope.rootKey)) return `chat:${scope.rootKey}`;
  if (scope.origin === "person") return personOf(scope);
  const known = lastAudience(cx, scope.sessionKey);
  if (known) return known;
  if (scope.parentKey) return lastAudience(cx, scope.parentKey) ?? `chat:${scope.rootKey}`;
  const isOwnersWork = scope.origin === "cron" ? !PEER_KEY.test(scope.rootKey) : isMainHeartbeat(cx, scope);
  return isOwnersWork ? "owner" : `chat:${scope.rootKey}`;
}

/** A heartbeat can wake any conversation, so only the main one is taken for the owner's. */
function isMainHeartbeat(cx: Cx, { origin, agentId, rootKey }: Scope): boolean {
  const main = `agent:${agentId}:${cx.hostConfig().session?.mainKey ?? "main"}`;
  return origin === "heartbeat" && [main, `${main}:heartbeat`, "global"].includes(rootKey);
}

function personOf(scope: Scope): string {
  if (scope.isOwner) return "owner";
  const sender = senderOf(scope);
  return sender ? `sender:${sender}` : `chat:${scope.rootKey}`;
}

function audiences(cx: Cx): Map<string, string> {
  return cx.shared("memory.audiences", () => new Map());
}

/** The host resumes a turn that a restart cut short, and then no longer says whose it was. */
export function lastAudience(cx: Cx<"sessions">, sessionKey: string): string | undefined {
  return audiences(cx).get(sessionKey) ?? cx.sessions.stored(sessionKey, AUDIENCE);
}

/** Turns without a sender (a subagent, its report, a heartbeat) act for whoever last spoke in their conversation. */
export function noteAudience(cx: Cx<"sessions">, scope: Scope): void {
  const audience = setBounded(audiences(cx), scope.sessionKey, audienceOf(cx, scope), REMEMBERED_SESSIONS);
  cx.sessions.store(scope.sessionKey, AUDIENCE, audience);
}
