import { type Trace, textOf } from "../../../../core/lib/index.ts";
import { type Cx, type HostMessage, type Scope, sharedMap } from "../../../../core/sdk.ts";

const turns = sharedMap<Turn>("memory.turns", 500);

/** The session value that says when history last lost its older turns. */
export const COMPACTED_AT = "memory.compactedAt";

export interface Turn {
  runId?: string;
  calls: Record<string, number>;
  /** What hard purges removed. The turn's own words name it too, so they are not captured. */
  erased: Trace[];
  /** The same as people would put it. */
  phrases: Trace[];
  /** A soft purge ran, so the turn is not captured either. */
  hasForgotten?: boolean;
  /** The model logged a decision itself, which its reply will only repeat. */
  hasDecided?: boolean;
  /** The agent's latest words. */
  reply: string;
}

/** What memory knows of a conversation's current turn. A new run starts afresh. */
export function turnOf(cx: Cx, { sessionKey, runId }: Scope): Turn {
  const known = cx.state(turns).get(sessionKey);
  if (known && known.runId === runId) return known;
  const turn = { runId, calls: {}, erased: [], phrases: [], reply: "" };
  cx.state(turns).set(sessionKey, turn);
  return turn;
}

export function noteReply(cx: Cx, scope: Scope, { role, content }: HostMessage): void {
  const text = role === "assistant" && textOf(content);
  if (text) turnOf(cx, scope).reply = text;
}
