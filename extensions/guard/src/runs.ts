import type { Cx, Scope } from "../../../core/sdk.ts";

const REMEMBERED_RUNS = 1000;

/** What the guard remembers until a turn ends. */
export interface Run {
  /** It has read outside content that was marked. */
  tainted: boolean;
  counts: { delete: number; send: number };
  /** Model calls that ended with a budget used up. */
  overspentCalls: number;
  /** What is left of the last model call's cost, and how many of its tool calls have yet to share it. */
  cost?: { usd?: number; tokens: number; shares: number };
}

export function runOf(cx: Cx, { sessionKey, runId }: Scope): Run {
  const runs = cx.shared("guard.runs", () => new Map<string, Run>());
  const key = `${sessionKey}\n${runId}`;
  return setBounded(
    runs,
    key,
    runs.get(key) ?? { tainted: false, counts: { delete: 0, send: 0 }, overspentCalls: 0 },
    REMEMBERED_RUNS,
  );
}
