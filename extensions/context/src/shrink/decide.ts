import type { Cx } from "../../../../core/sdk.ts";
import type { HistoryStep } from "../history/session.ts";
import type { Rung } from "../ledger/render.ts";
import { CACHE_READ, CACHE_WRITE } from "../pressure/limits.ts";
import { historyTokens } from "../pressure/pressure.ts";
import { isCacheExpired, raise } from "../pressure/recovery.ts";
import { planCut, planPrune } from "./plan.ts";
import { type Draft, draftCut, draftPrune, rewrittenTokens, type StepContext, takeStep } from "./step.ts";

/** How many more calls a shorter history is expected to serve. */
const HORIZON_CALLS = 25;
/** Debt is paid early only with a wide margin, since the next step would have paid it for nothing. */
const EARLY_HORIZON_CALLS = 8;
/** A step that frees less than this share of the working set is not worth a change. */
const SMALLEST_GAIN = 0.05;
/** Between turns a step disturbs least, so it is taken a little sooner there. */
const BETWEEN_TURNS = 0.92;
const TAIL_BY_BIAS = { normal: 1, aggressive: 0.85, rescue: 1 };
const ROOM_BY_RUNG: Record<Rung, { tail: number; ledger: number }> = {
  standard: { tail: 1, ledger: 1 },
  aggressive: { tail: 0.5, ledger: 0.75 },
  rescue: { tail: 0.15, ledger: 0.5 },
};
const SMALLEST_LEDGER_TOKENS = 150;

type Needs = Cx<"archive" | "capability" | "host" | "journal" | "sessions" | "usage">;

const pays = (freed: number, rewritten: number, calls: number): boolean =>
  freed * CACHE_READ * calls >= rewritten * (CACHE_WRITE - CACHE_READ);

/** Decides before a model call whether history changes. Nearly always it does not. */
export async function stepIfDue(cx: Needs, context: StepContext, turnStart: boolean): Promise<HistoryStep | undefined> {
  const { scope, session, settings, pressure } = context;
  const { limits, usedTokens } = pressure;
  const before = historyTokens(session);
  const smallestGain = limits.stepAt * SMALLEST_GAIN;
  const free = isCacheExpired(session, cx.now(), settings.cacheTtlMinutes);
  const urgent = usedTokens > limits.compactAt;
  const isWorthIt = (draft: Draft, calls: number): boolean =>
    before - draft.tokens >= smallestGain &&
    (free || urgent || pays(before - draft.tokens, rewrittenTokens(session, draft), calls));

  const due = usedTokens > limits.stepAt * (turnStart && settings.windowUse === "economy" ? BETWEEN_TURNS : 1);
  const tail = limits.tail * TAIL_BY_BIAS[session.recovery.bias];
  const tailTokens = Math.max(0, tail - session.pendingTokens);
  // A rough test first, because writing a ledger takes a while and most calls of a long turn would discard it.
  const hoped = before - tailTokens - Math.min(limits.ledger, session.headTokens);
  const rewritten = before - hoped + session.pendingTokens;
  if (due && hoped >= smallestGain && (free || urgent || pays(hoped, rewritten, HORIZON_CALLS))) {
    const protectedTokens = settings.autoCompactEnabled ? limits.protectedTurns - session.pendingTokens : Infinity;
    const newestTokens = session.pendingTokens > 0 ? 0 : limits.protectedTurns;
    const plan = await planCut(cx, scope, session, pressure, { tailTokens, protectedTokens, newestTokens });
    const draft = await draftCut(cx, context, plan, { tokens: limits.ledger, rung: "standard" });
    if (isWorthIt(draft, HORIZON_CALLS)) {
      if (urgent) raise(session.recovery);
      return takeStep(cx, context, draft);
    }
  }

  if (pressure.debtTokens < smallestGain || !(turnStart || free || urgent)) return undefined;
  const draft = draftPrune(context, await planPrune(cx, scope, session, pressure));
  return isWorthIt(draft, EARLY_HORIZON_CALLS) ? takeStep(cx, context, draft) : undefined;
}

export function rungOf(attempt: number): Rung {
  return attempt >= 3 ? "rescue" : attempt === 2 ? "aggressive" : "standard";
}

/**
 * A compaction that the host or the user demands. The host's budget may be smaller than the one we were told, so
 * this tightens until it frees a good part of the history, and gives up only when nothing is left to free.
 */
export async function forceStep(
  cx: Needs,
  context: StepContext,
  rung: Rung,
  summary?: string,
): Promise<HistoryStep | undefined> {
  const { scope, session, pressure } = context;
  const before = historyTokens(session);
  const room = ROOM_BY_RUNG[rung];
  let best: Draft | undefined;
  for (const [tailShare, ledgerShare] of [
    [1, 1],
    [0.5, 0.75],
    [0.2, 0.5],
    [0, 0.25],
  ] as const) {
    const tailTokens = Math.min(pressure.limits.tail * room.tail, before / 2) * tailShare;
    const newestTokens = Math.min(pressure.limits.protectedTurns * room.tail, before) * tailShare;
    const tokens = Math.max(
      SMALLEST_LEDGER_TOKENS,
      Math.min(pressure.limits.ledger * room.ledger, before) * ledgerShare,
    );
    const plan = await planCut(cx, scope, session, pressure, {
      tailTokens,
      protectedTokens: tailTokens,
      newestTokens,
    });
    const draft = await draftCut(cx, context, plan, { tokens, rung, summary });
    if (draft.tokens < (best?.tokens ?? before)) best = draft;
    if (draft.tokens <= before * 0.8) break;
  }
  return best && takeStep(cx, context, { ...best, kind: "compact" });
}
