import { estimateTokens } from "../../../../core/lib/index.ts";
import type { HostTools, PressureReading } from "../../../../core/sdk.ts";
import { totalSize } from "../history/entries.ts";
import type { Session } from "../history/session.ts";
import type { ContextSettings } from "../settings.ts";
import { type Debt, debtsOf, isOutdated, LARGE_OUTPUT_CHARS, protectedFrom } from "./debts.ts";
import { CRITICAL_SHARE, ELEVATED_SHARE, type Limits, limitsOf } from "./limits.ts";

/** Debt has piled up at this share of the window. */
const DEBT_SHARE = 0.15;
const SNIP_CHARS = { normal: 1200, critical: 400, rescue: 220 };

export type Stage = PressureReading["stage"];

export interface Pressure {
  stage: Stage;
  usedTokens: number;
  limits: Limits;
  /** Output above this many characters is snipped once it is old. */
  snipChars: number;
  /** Where the protected turns begin. */
  protectedAt: number;
  /** What pruning would take, inside the protected turns too. */
  debts: Debt[];
  /** The tokens of those before the protected turns. */
  debtTokens: number;
}

export const historyTokens = (session: Session): number => session.headTokens + totalSize(session.entries);

export const usedTokens = (session: Session): number =>
  session.overheadTokens + historyTokens(session) + session.pendingTokens;

export function stageAt(tokens: number, windowTokens: number): Exclude<Stage, "stabilizing"> {
  return tokens >= windowTokens * CRITICAL_SHARE
    ? "critical"
    : tokens >= windowTokens * ELEVATED_SHARE
      ? "elevated"
      : "normal";
}

export function assess(session: Session, settings: ContextSettings, tools: HostTools): Pressure {
  const { windowTokens, recovery, entries } = session;
  const used = usedTokens(session);
  const limits = limitsOf(session, settings);
  const protectedAt = protectedFrom(entries, settings.protectedRecentTurns);
  const all = debtsOf(entries, tools);
  const overburdened =
    used > limits.compactAt &&
    all.some((debt) => debt.position < protectedAt && debt.text.length >= LARGE_OUTPUT_CHARS);
  let stage: Stage = overburdened ? "critical" : stageAt(used, windowTokens);

  const snipChars = SNIP_CHARS[recovery.bias === "rescue" ? "rescue" : stage === "critical" ? "critical" : "normal"];
  const debts = all.flatMap((debt): Debt[] => {
    if (isOutdated(debt) && settings.microcompactEnabled) return [debt];
    if (!settings.snipEnabled || debt.text.length <= snipChars) return [];
    return [isOutdated(debt) ? { ...debt, kind: "other" } : debt];
  });
  const old = debts.filter((debt) => debt.position < protectedAt);
  const debtTokens = old.reduce((total, debt) => total + estimateTokens(debt.text), 0);
  if (stage === "normal" && (used >= limits.stepAt || debtTokens >= windowTokens * DEBT_SHARE)) stage = "elevated";
  if (stage === "normal" && recovery.turnsLeft > 0) stage = "stabilizing";
  return { stage, usedTokens: used, limits, snipChars, protectedAt, debts, debtTokens };
}
