import { type Trace, textOf } from "../../../../core/lib/index.ts";
import { type Cx, type HostMessage, type Scope, sharedMap } from "../../../../core/sdk.ts";

const turns = sharedMap<Turn>("memory.turns", 500);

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
