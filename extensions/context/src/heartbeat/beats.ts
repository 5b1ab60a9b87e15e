// Whether a heartbeat runs, and what became of the last one.
import { type BackgroundRun, type Cx, type HostMessage, type Scope, SKIPPED, sharedMap } from "../../../../core/sdk.ts";
import { wordsOf } from "../history/messages.ts";
import { USUAL_OVERHEAD_TOKENS } from "../history/session.ts";
import { activeSession, findSession, saveSession } from "../history/store.ts";
import { historyTokens } from "../pressure/pressure.ts";
import { closeWatches, openWatches } from "./watches.ts";

const STORED_AS = "context.heartbeat";

/** Why a heartbeat ran, or for `idle` and `budget` why it did not. */
export type Reason = "checklist" | "event" | "news" | "watch" | "idle" | "budget";

/** It holds no content, and outlasts `/new`. */
export interface LastBeat {
  at: number;
  reason: Reason;
  /** When one last called a model. */
  ranAt?: number;
  /** When that one began, if it ended without a word and no turn has followed. */
  quietAt?: number;
}

/** By conversation, while its heartbeat runs. */
const running = sharedMap<{ runId?: string; isSmall: boolean; hasAlerted?: boolean }>("context.heartbeats", 200);

type Needs = Cx<"db" | "host" | "sessions" | "usage">;

export function lastBeat(cx: Cx<"sessions">, sessionKey: string): LastBeat | undefined {
  return JSON.parse(cx.sessions.stored(sessionKey, STORED_AS) ?? "null") ?? undefined;
}

function reasonFor(cx: Needs, { sessionKey, agentId }: Scope, run: BackgroundRun, quietAt?: number): Reason {
  if (run.skippedBy) return "budget";
  if (run.kind !== "poll") return run.kind;
  if (quietAt === undefined) return "news";
  // Other runners keep a history that the engine does not see.
  if (cx.host.agents.runtimeOf(agentId).runner === "cli") return "news";
  return openWatches(findSession(cx, sessionKey)).length > 0 ? "watch" : "idle";
}

export function skipsHeartbeat(cx: Needs, scope: Scope, run: BackgroundRun): boolean {
  const { sessionKey, runId } = scope;
  if (scope.origin !== "heartbeat" || !cx.host.slots.holdsHistory()) return false;
  const last = lastBeat(cx, sessionKey);
  const [at, reason] = [cx.now(), reasonFor(cx, scope, run, last?.quietAt)];
  const runs = reason !== "idle" && reason !== "budget";
  cx.sessions.store(sessionKey, STORED_AS, JSON.stringify(runs ? { at, reason, ranAt: at } : { ...last, at, reason }));
  if (runs) cx.state(running).set(sessionKey, { runId, isSmall: reason !== "event" });
  if (reason !== "idle") return false;
  const session = findSession(cx, sessionKey);
  const tokensBefore = Math.round(session ? historyTokens(session) + session.overheadTokens : USUAL_OVERHEAD_TOKENS);
  cx.usage.recordSaving(scope, { cause: "heartbeat", kind: SKIPPED, tokensBefore, tokensAfter: 0 });
  return true;
}

function beatOf(cx: Cx, { sessionKey, runId }: Scope): { isSmall: boolean; hasAlerted?: boolean } | undefined {
  const beat = cx.state(running).get(sessionKey);
  return beat?.runId === runId ? beat : undefined;
}

export const isHeartbeat = (cx: Cx, scope: Scope): boolean => beatOf(cx, scope) !== undefined;

/** Whether this run is a heartbeat that sees a small view in place of the conversation. */
export const hasSmallView = (cx: Cx, scope: Scope): boolean => beatOf(cx, scope)?.isSmall === true;

/** A heartbeat that has outgrown its window is compacted, and goes on like any other turn. */
export function endSmallView(cx: Cx, scope: Scope): void {
  const beat = beatOf(cx, scope);
  if (beat) beat.isSmall = false;
}

export function noteBeatMessage(cx: Cx<"host">, scope: Scope, message: HostMessage): void {
  const [beat, session] = [beatOf(cx, scope), activeSession(cx, scope.sessionKey)];
  if (!beat || message.role !== "assistant") return;
  if (cx.host.heartbeats.alertIn(message)) beat.hasAlerted = true;
  else if (session && beat.isSmall) closeWatches(session, wordsOf(message));
}

/** After any turn. */
export async function noteTurnEnd(cx: Needs, scope: Scope, succeeded: boolean): Promise<void> {
  const { sessionKey } = scope;
  const beat = beatOf(cx, scope);
  const last = lastBeat(cx, sessionKey);
  if (!last) return;
  const quietAt = beat && succeeded && !beat.hasAlerted ? last.ranAt : undefined;
  cx.sessions.store(sessionKey, STORED_AS, JSON.stringify({ ...last, quietAt }));
  const session = beat && activeSession(cx, sessionKey);
  if (session) await saveSession(cx, session);
}
