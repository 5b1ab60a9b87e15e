import type { Session } from "../history/session.ts";
import type { ContextSettings } from "../settings.ts";
import { growthOf, termsOf } from "./cache.ts";

export const ELEVATED_SHARE = 0.85;
export const CRITICAL_SHARE = 0.95;
/** What a step keeps, so that the work goes on without reading again: a share of the window, up to what one task needs. */
const KEPT = { share: 0.21, tokens: 17_000 };
/** Of that. Token for token the ledger holds more of what is needed later than old messages do. */
const SHARES = { ledger: 0.9, protectedExtra: 0.2, beyond: 0.4 };
/** Even where steps cost nothing, history grows by this share of what is kept before the next. */
const LEAST_SPAN = 0.5;
/** A step costs more than its re-write, since the model reads some things again. */
const STEP_COST = 1.2;

/** In tokens. */
export interface Limits {
  /** A request above this is compacted in any case. */
  compactAt: number;
  /** A request above this gets a history step, whatever the prices. */
  ceiling: number;
  /** A request above this gets one when the step pays for itself. */
  stepAt: number;
  /** The latest history that a step keeps, the running turn included. */
  tail: number;
  /** The protected turns fit while they are no larger than this. */
  protectedTurns: number;
  ledger: number;
}

/**
 * The growth between two steps at which a call is cheapest. Each call reads half of it on average, and each step
 * writes what it keeps to the cache again: the sum is least where the two are equal.
 */
function spanOf(session: Session, kept: number): number {
  const { read, write } = termsOf(session);
  if (read === 0) return Infinity;
  return Math.max(
    kept * LEAST_SPAN,
    Math.sqrt((2 * STEP_COST * growthOf(session) * kept * Math.max(0, write - read)) / read),
  );
}

export function limitsOf(session: Session, settings: ContextSettings): Limits {
  const { windowTokens, overheadTokens } = session;
  const reserve = Math.min(settings.autoCompactReserveTokens, windowTokens / 4);
  const compactAt = Math.min(windowTokens - reserve, windowTokens * CRITICAL_SHARE);
  const ceiling = Math.min(compactAt, windowTokens * ELEVATED_SHARE);
  const room = Math.max(ceiling - overheadTokens, windowTokens / 10);
  const kept = Math.min(KEPT.tokens, windowTokens * KEPT.share, room / 2);
  const isFull = settings.windowUse === "full";
  const stepAt = isFull ? ceiling : Math.min(ceiling, overheadTokens + kept + spanOf(session, kept));
  // Where carrying history is cheap or wanted, the latest of it stays.
  const beyond = Math.max(0, stepAt - overheadTokens - kept * (isFull ? 2 : 4)) * SHARES.beyond;
  const tail = kept * (1 - SHARES.ledger) + beyond;
  return {
    compactAt,
    ceiling,
    stepAt,
    tail,
    protectedTurns: tail + kept * SHARES.protectedExtra,
    ledger: kept * SHARES.ledger,
  };
}
