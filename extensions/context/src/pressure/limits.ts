import type { Session } from "../history/session.ts";
import type { ContextSettings } from "../settings.ts";

export const ELEVATED_SHARE = 0.85;
export const CRITICAL_SHARE = 0.95;
/** What a provider bills for a token that it reads from its cache, and for one that it writes there. */
export const CACHE_READ = 0.1;
export const CACHE_WRITE = 1.25;
/** The history that economy carries before a step. Tuned with `pnpm bench context --offline`. */
const WORKING_SET = { tokens: 31_000, atWindow: 64_000, growth: 0.58 };
/** Of that room. Token for token the ledger holds more of what is needed later than old messages do. */
const SHARES = { ledger: 0.36, tail: 0.12, protectedExtra: 0.2, beyond: 0.4 };

/** In tokens. */
export interface Limits {
  /** A request above this is compacted in any case. */
  compactAt: number;
  /** A request above this gets a history step, when the step pays for itself. */
  stepAt: number;
  /** The latest history that a step keeps, the running turn included. */
  tail: number;
  /** The protected turns fit while they are no larger than this. */
  protectedTurns: number;
  ledger: number;
}

export function limitsOf({ windowTokens, overheadTokens }: Session, settings: ContextSettings): Limits {
  const reserve = Math.min(settings.autoCompactReserveTokens, windowTokens / 4);
  const compactAt = Math.min(windowTokens - reserve, windowTokens * CRITICAL_SHARE);
  const ceiling = Math.min(compactAt, windowTokens * ELEVATED_SHARE);
  // Carrying history costs the same in any window, so the cheapest working set grows only slowly with it.
  const workingSet = WORKING_SET.tokens * (windowTokens / WORKING_SET.atWindow) ** WORKING_SET.growth;
  const stepAt = settings.windowUse === "full" ? ceiling : Math.min(ceiling, overheadTokens + workingSet);
  const room = Math.max(stepAt - overheadTokens, windowTokens / 10);
  const ledger = Math.min(room, workingSet) * SHARES.ledger;
  // What a full window has beyond the working set goes to the latest history.
  const tail = room * SHARES.tail + Math.max(0, room - workingSet) * SHARES.beyond;
  return { compactAt, stepAt, tail, protectedTurns: tail + room * SHARES.protectedExtra, ledger };
}
