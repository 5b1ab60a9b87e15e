import type { App } from "../../../../core/runtime/runtime.ts";
import type { Trace } from "../../../../core/services/scrub.ts";
import type { Scope } from "../../../../core/contract/scope.ts";
import type { HostMessage } from "../../../../core/contract/stages.ts";
import { setBounded, textOf } from "../../../../core/lib/values.ts";

const REMEMBERED_SESSIONS = 500;

export interface Turn {
  runId?: string;
  calls: Record<string, number>;
  /** What hard purges removed. The turn's own words name it too, so they are not captured. */
  erased: Trace[];
  /** The same as people would put it. */
  phrases: Trace[];
  /** The agent's latest words. */
  reply: string;
}

/** What memory knows of a conversation's current turn. A new run starts afresh. */
export function turnOf(app: App, { sessionKey, runId }: Scope): Turn {
  const turns = app.shared("memory.turns", () => new Map<string, Turn>());
  const turn = turns.get(sessionKey);
  if (turn && turn.runId === runId) return turn;
  return setBounded(turns, sessionKey, { runId, calls: {}, erased: [], phrases: [], reply: "" }, REMEMBERED_SESSIONS);
}

export function noteReply(app: App, scope: Scope, { role, content }: HostMessage): void {
  const text = role === "assistant" && textOf(content);
  if (text) turnOf(app, scope).reply = text;
}
