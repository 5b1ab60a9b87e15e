import { type CallRow, CONSTANT, type SavingRow } from "../../../../core/sdk.ts";

/** What providers charge for a cached token, as a share of a fresh one. */
export const CACHED_SHARE = 0.1;

/** What one saving, or one cost, was worth in one model call, in tokens at the full input price. */
export interface Effect {
  call: CallRow;
  cause: SavingRow["cause"];
  tool: string | null;
  tokens: number;
}

/** One change in the size of a session's requests that is still in force. */
type Standing = Omit<Effect, "call"> & { isConstant: boolean };

function effectsInSession(
  calls: readonly CallRow[],
  savings: readonly SavingRow[],
  emit: (effect: Effect) => void,
): void {
  const standing = new Map<string, Standing>();
  let next = 0;
  for (const call of calls) {
    const fresh: SavingRow[] = [];
    for (let saving = savings[next]; saving && saving.at <= call.at; saving = savings[++next]) fresh.push(saving);
    // After a history step, earlier output is out of view with or without Chela.
    if (fresh.some(({ cause, kind }) => cause === "history" && kind !== "page")) {
      for (const [key, { isConstant }] of standing) if (!isConstant) standing.delete(key);
    }
    for (const { cause, tool, tokens, isConstant } of standing.values())
      emit({ call, cause, tool: isConstant ? null : tool, tokens: tokens * CACHED_SHARE });

    for (const { cause, tool, kind, tokens } of fresh) {
      const isConstant = kind === CONSTANT;
      const key = `${cause} ${tool} ${isConstant}`;
      // A restart records the constant text again, and it is still there only once.
      if (isConstant && standing.has(key)) continue;
      const wasCached = cause === "history" && kind !== "page";
      const share = cause === "cache-rewrite" ? 1 - CACHED_SHARE : wasCached ? CACHED_SHARE : 1;
      emit({ call, cause, tool: isConstant ? null : tool, tokens: tokens * share });
      if (cause !== "cache-rewrite")
        standing.set(key, { cause, tool, isConstant, tokens: tokens + (standing.get(key)?.tokens ?? 0) });
    }
  }
}

/**
 * Text costs the full price when a model first reads it, and the cached price in each later call. So does text that
 * Chela kept out, or added. A change that no model call followed counts for nothing.
 */
export function eachEffect(
  { calls, savings }: { calls: CallRow[]; savings: SavingRow[] },
  emit: (effect: Effect) => void,
): void {
  const bySession = Map.groupBy(savings, ({ sessionId }) => sessionId);
  for (const [sessionId, own] of Map.groupBy(calls, (call) => call.sessionId))
    effectsInSession(own, bySession.get(sessionId) ?? [], emit);
}
