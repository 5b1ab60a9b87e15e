import { type Cx, type Scope, sharedMap } from "../../../core/sdk.ts";

const runs = sharedMap<Run>("guard.runs", 1000);

/** What the guard remembers until a turn ends. */
export interface Run {
  /** It has read outside content that was marked. */
  tainted: boolean;
  counts: { delete: number; send: number };
  /** The held calls that the owner was asked about. */
  asked: Set<string>;
  /** Model calls that ended with a budget used up. */
  overspentCalls: number;
  /** What is left of the last model call's cost, and how many of its tool calls have yet to share it. */
  cost?: { usd?: number; tokens: number; shares: number };
}

export function runOf(cx: Cx, { sessionKey, runId }: Scope): Run {
  const key = `${sessionKey}\n${runId}`;
  const run = cx.state(runs).get(key) ?? {
    tainted: false,
    counts: { delete: 0, send: 0 },
    asked: new Set(),
    overspentCalls: 0,
  };
  cx.state(runs).set(key, run);
  return run;
}
