import { type Trace, textOf } from "../../../../core/lib/index.ts";
import type { Cx, HostMessage, Scope } from "../../../../core/sdk.ts";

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
export function turnOf(cx: Cx, { sessionKey, runId }: Scope): Turn {
  const turns = cx.shared("memory.turns", () => new Map<string, Turn>());
  const turn = turns.get(sessionKey);
  if (turn && turn.runId === runId) return turn;
  return setBounded(turns, sessionKey, { runId, calls: {}, erased: [], phrases: [], reply: "" }, REMEMBERED_SESSIONS);
}

export function noteReply(cx: Cx, scope: Scope, { role, content }: HostMessage): void {
  const text = role === "assistant" && textOf(content);
  if (text) turnOf(cx, scope).reply = text;
}
