import type { App } from "../../../core/runtime/runtime.ts";
import type { Database } from "../../../core/lib/sqlite/database.ts";
import { isGroupKey, type Scope, senderOf } from "../../../core/contract/scope.ts";
import { setBounded } from "../../../core/lib/values.ts";

const REMEMBERED_SESSIONS = 2000;
const AUDIENCE = "memory.audience";
const PEER_KEY = /:(?:direct|dm):/i;

/** A space is the owner of a row. These are the names of those that belong to no chat or sender. */
export const EVERY_AGENT = "*/shared";
export const ownerSpace = (agentId: string): string => `${agentId}/owner`;
export const sharedSpace = (agentId: string): string => `${agentId}/shared`;

/** One caller's view of memory. */
export interface Memory {
  app: App;
  scope: Scope;
  db: Database;
  /** Where it writes. */
  space: string;
  readable: string[];
  /** What it may correct and delete. */
  writable: string[];
}

export function openMemory(app: App, scope: Scope, space = `${scope.agentId}/${audienceOf(app, scope)}`): Memory {
  const readable = [...new Set([space, sharedSpace(scope.agentId), EVERY_AGENT])];
  return { app, scope, db: app.databaseFor(scope), space, readable, writable: scope.isOwner ? readable : [space] };
}

export function isOwners({ space, scope }: Memory): boolean {
  return space === ownerSpace(scope.agentId);
}

function audienceOf(app: App, scope: Scope): string {
  if (scope.local) return "owner";
  // Everyone in a group reads the replies, so there the owner too gets only the group's memory.
  if (scope.incognito || isGroupKey(scope.rootKey)) return `chat:${scope.rootKey}`;
  if (scope.origin === "person") return personOf(scope);
  const known = lastAudience(app, scope.sessionKey);
  if (known) return known;
  if (scope.parentKey) return lastAudience(app, scope.parentKey) ?? `chat:${scope.rootKey}`;
  const isOwnersWork = scope.origin === "cron" ? !PEER_KEY.test(scope.rootKey) : isMainHeartbeat(app, scope);
  return isOwnersWork ? "owner" : `chat:${scope.rootKey}`;
}

/** A heartbeat can wake any conversation, so only the main one is taken for the owner's. */
function isMainHeartbeat(app: App, { origin, agentId, rootKey }: Scope): boolean {
  const main = `agent:${agentId}:${app.hostConfig().session?.mainKey ?? "main"}`;
  return origin === "heartbeat" && [main, `${main}:heartbeat`, "global"].includes(rootKey);
}

function personOf(scope: Scope): string {
  if (scope.isOwner) return "owner";
  const sender = senderOf(scope);
  return sender ? `sender:${sender}` : `chat:${scope.rootKey}`;
}

function audiences(app: App): Map<string, string> {
  return app.shared("memory.audiences", () => new Map());
}

/** The host resumes a turn that a restart cut short, and then no longer says whose it was. */
export function lastAudience(app: App, sessionKey: string): string | undefined {
  return audiences(app).get(sessionKey) ?? app.sessions.stored(sessionKey, AUDIENCE);
}

/** Turns without a sender (a subagent, its report, a heartbeat) act for whoever last spoke in their conversation. */
export function noteAudience(app: App, scope: Scope): void {
  const audience = setBounded(audiences(app), scope.sessionKey, audienceOf(app, scope), REMEMBERED_SESSIONS);
  app.sessions.store(scope.sessionKey, AUDIENCE, audience);
}
