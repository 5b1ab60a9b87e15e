// When history changes, and how far.
import type { Cx } from "../../../../core/sdk.ts";
import { totalSize } from "../history/entries.ts";
import type { HistoryStep } from "../history/session.ts";
import type { Rung } from "../ledger/render.ts";
import { isCacheExpired, termsOf } from "../pressure/cache.ts";
import { protectedFrom } from "../pressure/debts.ts";
import { assess, historyTokens } from "../pressure/pressure.ts";
import { raise } from "../pressure/recovery.ts";
import { isNewErrand } from "./errand.ts";
import { unfolded } from "./fold.ts";
import { planCut, planErrand, planPrune, type StepContext } from "./plan.ts";
import { type Draft, draftCut, draftPrune, rewrittenTokens, takeStep } from "./step.ts";

/** How many more calls a shorter history is expected to serve. */
const HORIZON_CALLS = 25;
/** Debt is paid early only with a wide margin, since the next step would have paid it for nothing. */
const EARLY_HORIZON_CALLS = 8;
/** A step that frees less than this share of the working set is not worth a change. */
const SMALLEST_GAIN = 0.05;
/** Near the window's end price is no object, but a step that frees less than this of what it rewrites only delays the next. */
const LEAST_RELIEF = 0.25;
const SMALLEST_ERRAND_TOKENS = 1000;
const SAME_SITTING_MS = 3_600_000;
/** Between turns a step disturbs least, so it is taken a little sooner there. */
const BETWEEN_TURNS = 0.85;
/** How far past its size a step waits for a good moment. */
const PATIENCE = 1.5;
/** A shorter turn is still gathering what it will work from. */
const LONG_TURN_CALLS = 12;
/** The host cuts tool output without a marker once there is this share of a window of it. */
const HOST_OUTPUT_SHARE = 0.5;
const TAIL_BY_BIAS = { normal: 1, aggressive: 0.85, rescue: 1 };
const ROOM_BY_RUNG: Record<Rung, { tail: number; ledger: number }> = {
  standard: { tail: 1, ledger: 1 },
  aggressive: { tail: 0.5, ledger: 0.75 },
  rescue: { tail: 0.15, ledger: 0.5 },
};
const SMALLEST_LEDGER_TOKENS = 150;

type Needs = Cx<"archive" | "capability" | "host" | "journal" | "sessions" | "usage">;

function pays({ live }: StepContext, freed: number, rewritten: number, calls: number): boolean {
  const { read, write } = termsOf(live);
  return read > 0 && freed * read * calls >= rewritten * (write - read);
}

/** Within a turn, a step waits a while for a pause between reading and editing, such as a test run. */
function isGoodMoment({ live, pressure: { limits, usedTokens } }: StepContext): boolean {
  return !live.isMidWork || usedTokens > Math.min(limits.ceiling, limits.stepAt * PATIENCE);
}

async function forPlanning(cx: Needs, context: StepContext): Promise<StepContext> {
  const session = { ...context.live, entries: await unfolded(cx, context.scope, context.live.entries) };
  return {
    ...context,
    session,
    pressure: { ...assess(session, context.settings, cx.host.tools), usedTokens: context.pressure.usedTokens },
  };
}

/** What an earlier errand read leaves the view as a new one begins. The user is not told, as nothing in use is gone. */
async function closeErrand(cx: Needs, context: StepContext, isFree: boolean): Promise<HistoryStep | undefined> {
  const { scope, live, settings, pressure } = context;
  const mayCut =
    settings.windowUse === "economy" && settings.snipEnabled && settings.autoCompactEnabled && live.canRetrieve;
  if (!mayCut || scope.origin !== "person" || !isNewErrand(live, scope.request, cx.now(), cx.host.tools))
    return undefined;
  live.errandAt = cx.now();
  const { cut } = planErrand(context);
  const output = totalSize(cut.filter(({ messages }) => messages.length > 1));
  // Between two requests of a session that edits files, a new topic is seldom a new errand.
  const isSoon = cx.now() - live.cache.lastCallAt < SAME_SITTING_MS;
  if (output < SMALLEST_ERRAND_TOKENS || (live.isCoding && isSoon)) return undefined;
  const planning = await forPlanning(cx, context);
  const draft = await draftCut(cx, planning, planErrand(planning), {
    tokens: pressure.limits.ledger,
    rung: "standard",
    isLean: true,
  });
  const freed = historyTokens(live) - draft.tokens;
  const isWorthIt = freed > 0 && (isFree || pays(context, freed, rewrittenTokens(live, draft), EARLY_HORIZON_CALLS));
  if (!isWorthIt) return undefined;
  live.isCoding = false;
  return takeStep(cx, planning, draft, { isQuiet: true });
}

/** Decides before a model call whether the history before the running attempt changes. Nearly always it does not. */
export async function stepIfDue(cx: Needs, context: StepContext, turnStart: boolean): Promise<HistoryStep | undefined> {
  const { scope, live, settings, pressure } = context;
  const { limits, usedTokens } = pressure;
  const isCold = isCacheExpired(live, cx.now(), settings, scope.model) && termsOf(live).read > 0;
  const closed = turnStart && (await closeErrand(cx, context, isCold));
  if (closed) return closed;

  const before = historyTokens(live);
  const smallestGain = limits.stepAt * SMALLEST_GAIN;
  const isEarly = turnStart && settings.windowUse === "economy";
  const isWorthIt = (freed: number, rewritten: number, calls: number): boolean =>
    freed >= smallestGain &&
    (isCold ||
      pays(context, freed, rewritten, calls) ||
      (usedTokens > limits.ceiling && freed >= rewritten * LEAST_RELIEF));
  const paysOff = (draft: Draft, calls: number): boolean =>
    isWorthIt(before - draft.tokens, rewrittenTokens(live, draft), calls);

  // A cold cache is written again in any case, so all that can go, goes. The turn that is being answered stays.
  const isFreeCut = isCold && isEarly && termsOf(live).lifetimeMs > 0 && before > limits.ledger + limits.protectedTurns;
  const isDue =
    isFreeCut || (usedTokens > limits.stepAt * (isEarly ? BETWEEN_TURNS : 1) && (turnStart || isGoodMoment(context)));
  const tailTokens = Math.max(0, limits.tail * TAIL_BY_BIAS[live.recovery.bias] - live.pendingTokens);
  // A rough test first, because writing a ledger takes a while and most calls of a long turn would discard it.
  const hoped = before - tailTokens - Math.min(limits.ledger, live.headTokens);
  if (isDue && isWorthIt(hoped, before - hoped + live.pendingTokens - (live.newTokens ?? 0), HORIZON_CALLS)) {
    const planning = await forPlanning(cx, context);
    const protectedTokens = settings.autoCompactEnabled ? limits.protectedTurns - live.pendingTokens : Infinity;
    const lastTurn = protectedFrom(planning.session.entries, 1);
    const sparesLast =
      isFreeCut &&
      usedTokens <= limits.stepAt &&
      totalSize(planning.session.entries.slice(pressure.protectedAt)) > protectedTokens;
    const plan = await planCut(cx, planning, {
      tailTokens,
      newestTokens: live.pendingTokens > 0 ? 0 : limits.protectedTurns,
      ...(sparesLast ? { protectedAt: lastTurn, protectedTokens: Infinity } : { protectedTokens }),
    });
    const draft = await draftCut(cx, planning, plan, { tokens: limits.ledger, rung: "standard" });
    if (paysOff(draft, HORIZON_CALLS)) {
      if (usedTokens > limits.compactAt) raise(live.recovery);
      return takeStep(cx, planning, draft);
    }
  }

  if (pressure.debtTokens < smallestGain || !(turnStart || isCold || usedTokens > limits.compactAt)) return undefined;
  const planning = await forPlanning(cx, context);
  const draft = draftPrune(planning, await planPrune(cx, planning));
  return paysOff(draft, EARLY_HORIZON_CALLS) ? takeStep(cx, planning, draft) : undefined;
}

/**
 * Whether to have the host stop the running attempt for a compaction, which alone can shorten the turn itself. `calls`
 * are those of the attempt. `mayChoose` is false once the turn has few attempts left.
 */
export function wantsTurnCut(context: StepContext, calls: number, mayChoose: boolean): boolean {
  const { live, settings, pressure } = context;
  const { limits, usedTokens } = pressure;
  const kept = limits.ledger + limits.tail;
  const freed = historyTokens(live) + live.pendingTokens - (live.newTokens ?? 0) - kept;
  if (!settings.autoCompactEnabled || freed < limits.stepAt * SMALLEST_GAIN) return false;
  if (usedTokens > limits.compactAt || live.pendingTokens > live.windowTokens * HOST_OUTPUT_SHARE) return true;
  const isLong = calls >= LONG_TURN_CALLS;
  return (
    mayChoose &&
    isLong &&
    usedTokens > limits.stepAt &&
    isGoodMoment(context) &&
    pays(context, freed, kept, HORIZON_CALLS)
  );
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
  given: StepContext,
  { rung, summary, overflow, isChosen }: { rung: Rung; summary?: string; overflow?: boolean; isChosen?: boolean },
): Promise<HistoryStep | undefined> {
  const context = await forPlanning(cx, given);
  const { live, pressure } = context;
  const before = historyTokens(live);
  // The model has yet to read the newest results, so a cut that the engine chose pages only what cannot fit.
  const newest = isChosen
    ? pressure.limits.ceiling - live.overheadTokens - pressure.limits.ledger
    : pressure.limits.protectedTurns;
  const room = ROOM_BY_RUNG[rung];
  let best: Draft | undefined;
  for (const [tailShare, ledgerShare] of [
    [1, 1],
    [0.5, 0.75],
    [0.2, 0.5],
    [0, 0.25],
  ] as const) {
    const tailTokens = Math.min(pressure.limits.tail * room.tail, before / 2) * tailShare;
    const newestTokens = Math.min(newest * room.tail, before) * tailShare;
    const tokens = Math.max(
      SMALLEST_LEDGER_TOKENS,
      Math.min(pressure.limits.ledger * room.ledger, before) * ledgerShare,
    );
    const plan = await planCut(cx, context, {
      tailTokens,
      protectedTokens: tailTokens,
      newestTokens,
    });
    const draft = await draftCut(cx, context, plan, { tokens, rung, summary });
    if (draft.tokens < (best?.tokens ?? before)) best = draft;
    if (draft.tokens <= before * (isChosen ? 1 : 0.8)) break;
  }
  return best && takeStep(cx, context, { ...best, kind: "compact" }, { overflow });
}
