// Calls that wait for the owner where no approval prompt could reach them.

import { blake3, DAY_MS, type Database, isRecord } from "../../../../core/lib/index.ts";
import type { Cx, Scope, SessionKeys, ToolCall } from "../../../../core/sdk.ts";
import { newCode } from "../store.ts";

/** Long enough for a weekly cron job to come round again. */
const HOLD_MS = 8 * DAY_MS;
const COLUMNS = "code, at, session_key AS sessionKey, summary, reason, approver, waiter";
/** These change how a command is shown or waited for, not what it does. */
const COSMETIC = new Set(["title", "description", "yieldMs", "timeoutSeconds"]);

export interface Hold {
  code: string;
  at: number;
  sessionKey: string;
  summary: string;
  reason: string;
  /** Set once the owner has allowed it. */
  approver: string | null;
  /** The `Waiter` as JSON, unless the call was a heartbeat's or a cron job's. */
  waiter: string | null;
}

/** The same call in the same place, by the same conversation or cron job. */
function fingerprintOf(keys: SessionKeys, { tool, kind, params, scope }: ToolCall): string {
  const { agentId, jobId } = keys.read(scope.rootKey);
  const meant = Object.fromEntries(Object.entries(params).filter(([key]) => kind !== "shell" || !COSMETIC.has(key)));
  const sorted = (_key: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return blake3(JSON.stringify([jobId ? [agentId, jobId] : scope.rootKey, scope.cwd, tool, meant], sorted));
}

export function findHold(cx: Cx<"db" | "host">, call: ToolCall): Hold | undefined {
  return cx.db
    .for(call.scope)
    .get<Hold>(
      `SELECT ${COLUMNS} FROM guard_holds WHERE fingerprint = ? AND at > ?`,
      fingerprintOf(cx.host.keys, call),
      cx.now() - HOLD_MS,
    );
}

export async function addHold(
  cx: Cx<"db" | "host" | "sessions">,
  call: ToolCall,
  summary: string,
  reason: string,
): Promise<string> {
  const db = cx.db.for(call.scope);
  const waiter = JSON.stringify(cx.sessions.waiterOf(call.scope));
  const row = [newCode(), cx.now(), call.scope.sessionKey, fingerprintOf(cx.host.keys, call), summary, reason] as const;
  await db.write(() => db.run("INSERT INTO guard_holds VALUES (?, ?, ?, ?, ?, ?, NULL, ?)", ...row, waiter));
  return row[0];
}

/** False when it was gone already, so that two calls cannot share one permission. */
export async function dropHold(cx: Cx<"db">, hold: Pick<Hold, "code" | "sessionKey">): Promise<boolean> {
  const db = cx.db.for(hold);
  return (await db.write(() => db.run("DELETE FROM guard_holds WHERE code = ?", hold.code))).changes > 0;
}

export async function allowHold(cx: Cx<"db">, hold: Hold, approver: string): Promise<void> {
  const db = cx.db.for(hold);
  await db.write(() =>
    db.run("UPDATE guard_holds SET approver = ?, at = ? WHERE code = ?", approver, cx.now(), hold.code),
  );
}

/** Oldest first. An incognito session's calls show only in that session. */
export function waitingHolds(cx: Cx<"db" | "sessions">, scope: Scope): Hold[] {
  const read = (db: Database): Hold[] =>
    db.all<Hold>(
      `SELECT ${COLUMNS} FROM guard_holds WHERE approver IS NULL AND at > ? ORDER BY at`,
      cx.now() - HOLD_MS,
    );
  const incognito = scope.incognito ? read(cx.db.for(scope)) : [];
  return [
    ...read(cx.db),
    ...incognito.filter((hold) => cx.sessions.lineage(hold.sessionKey).includes(scope.sessionKey)),
  ];
}

export async function pruneHolds(cx: Cx<"db">): Promise<void> {
  await cx.db.write(() => cx.db.run("DELETE FROM guard_holds WHERE at <= ?", cx.now() - HOLD_MS));
}
