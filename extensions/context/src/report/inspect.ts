import { clipLine, counted, estimateTokens, redactSecrets } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { thousands } from "../engine/notice.ts";
import { labelOf } from "../history/calls.ts";
import { outputsOf, shown, totalSize } from "../history/entries.ts";
import { tokensOf, wordsOf } from "../history/messages.ts";
import type { Bias, HistoryStep, Session } from "../history/session.ts";
import { isCacheExpired, termsOf } from "../pressure/cache.ts";
import type { DebtKind } from "../pressure/debts.ts";
import { assess, type Stage } from "../pressure/pressure.ts";
import { contextSettings } from "../settings.ts";

const LARGEST_ITEMS = 5;
const DEBT_NAMES: Record<DebtKind, string> = {
  staleRead: "stale reads",
  repeatedRead: "repeated reads",
  largeOutput: "large outputs",
  search: "search output",
  command: "command output",
  web: "web output",
  other: "other output",
};

export interface Inspection {
  stage: Stage;
  bias: Bias;
  usedTokens: number;
  budgetTokens: number;
  stepAtTokens: number;
  overflowRisk: "low" | "medium" | "high";
  debts: Partial<Record<DebtKind, { count: number; tokens: number }>>;
  largest: { label: string; tokens: number }[];
  layers: { ledgerTokens: number; turns: number; handoff: number; archive: number; stubs: number };
  cache: { hitPercent?: number; unexpectedMisses: number; expired: boolean; readPrice: number; writePrice: number };
  /** Requests that the provider refused as too long. */
  overflows: number;
  steps: number;
  lastStep?: HistoryStep;
}

export interface Suggestion {
  action: "prune" | "compact" | "narrow" | "retrieve" | "none";
  text: string;
  freesTokens: number;
}

export function inspect(cx: Cx<"host">, scope: Scope, session: Session): Inspection {
  const settings = cx.settings.get(contextSettings, scope);
  const { stage, usedTokens, limits, debts } = assess(session, settings, cx.host.tools);
  const byKind: Inspection["debts"] = {};
  for (const { kind, text } of debts) {
    const { count = 0, tokens = 0 } = byKind[kind] ?? {};
    byKind[kind] = { count: count + 1, tokens: tokens + estimateTokens(text) };
  }
  const items = session.entries.flatMap((entry) => {
    const calls = new Map(outputsOf(entry, cx.host.tools).map(({ at, call }) => [at, call]));
    const images = entry.imagesDropped ? 0 : undefined;
    return shown(entry).map((message, at) => ({ message, call: calls.get(at), tokens: tokensOf(message, images) }));
  });
  const largest = items.sort((a, b) => b.tokens - a.tokens).slice(0, LARGEST_ITEMS);
  const { cache, ledger } = session;
  return {
    stage,
    bias: session.recovery.bias,
    usedTokens: Math.round(usedTokens),
    budgetTokens: session.windowTokens,
    stepAtTokens: Math.round(limits.stepAt),
    overflowRisk: usedTokens > limits.compactAt ? "high" : usedTokens > limits.compactAt * 0.85 ? "medium" : "low",
    debts: byKind,
    largest: largest.map(({ message, call, tokens }) => {
      const label = call ? labelOf(call, 400) : `${message.role}: ${wordsOf(message).slice(0, 400)}`;
      return { label: clipLine(redactSecrets(label), 70), tokens };
    }),
    layers: {
      ledgerTokens: session.headTokens,
      turns: ledger.turnCount,
      ...ledger.layers,
      stubs: session.entries.reduce((count, entry) => count + Object.keys(entry.stubs ?? {}).length, 0),
    },
    cache: {
      hitPercent: cache.readTokens > 0 ? Math.round((100 * cache.readTokens) / cache.promptTokens) : undefined,
      unexpectedMisses: cache.misses,
      expired: isCacheExpired(session, cx.now(), settings),
      readPrice: termsOf(session).read,
      writePrice: termsOf(session).write,
    },
    overflows: session.overflows ?? 0,
    steps: session.stepCount,
    lastStep: session.lastStep,
  };
}

export function headline({ stage, usedTokens, budgetTokens, steps, overflows }: Inspection): string {
  const refused = overflows > 0 ? ` The model refused ${counted(overflows, "request")} as too long.` : "";
  return `Context: ${stage}, ${thousands(usedTokens)} of ${thousands(budgetTokens)} tokens, ${steps} history steps.${refused}`;
}

export function formatInspection(inspection: Inspection): string {
  const { bias, overflowRisk, stepAtTokens, debts, largest, layers, cache } = inspection;
  const owed = Object.entries(debts).map(
    ([kind, { count, tokens }]) => `${DEBT_NAMES[kind as DebtKind]} ${count} (${thousands(tokens)})`,
  );
  const hits = cache.hitPercent === undefined ? "the provider reports no hits" : `${cache.hitPercent}% hits`;
  return [
    headline(inspection),
    `Bias: ${bias}. Overflow risk: ${overflowRisk}. Next step near ${thousands(stepAtTokens)}.`,
    `Debts: ${owed.join(", ") || "none"}.`,
    `Layers: ${layers.turns} turns in a ledger of ${thousands(layers.ledgerTokens)} (handoff ${layers.handoff}, archive ${layers.archive}); ${layers.stubs} outputs snipped.`,
    `Cache: ${hits}, ${cache.unexpectedMisses} unexpected misses${cache.expired ? ", expired" : ""}. A cached token costs ${cache.readPrice} of a fresh one, and ${cache.writePrice} to write.`,
    ...(largest.length > 0
      ? ["Largest:", ...largest.map(({ label, tokens }) => `- ${thousands(tokens)} ${label}`)]
      : []),
  ].join("\n");
}

/** Most pressing first. */
export function suggest(cx: Cx<"host">, scope: Scope, session: Session): Suggestion[] {
  const { stage, usedTokens, limits, debtTokens } = assess(
    session,
    cx.settings.get(contextSettings, scope),
    cx.host.tools,
  );
  const size = totalSize(session.entries);
  const growth = Math.max(0, Math.min(limits.ledger, size / 4) - session.headTokens);
  const compacted = Math.round(size - Math.min(limits.tail, size / 2) - growth);
  const suggestions: (Suggestion | false)[] = [
    (stage === "critical" || usedTokens > limits.stepAt * 0.8) &&
      compacted > 0 && {
        action: "compact",
        text: "Send /compact at the next pause in the work.",
        freesTokens: compacted,
      },
    debtTokens > 0 && {
      action: "prune",
      text: "Leave old tool output: it is pruned at the next step, or once the cache has expired.",
      freesTokens: debtTokens,
    },
    session.pendingTokens > limits.tail && {
      action: "narrow",
      text: "This turn is large. Read files by offset and limit, filter command output, or hand the rest to a subagent.",
      freesTokens: 0,
    },
    session.recovery.bias === "rescue" &&
      session.canRetrieve && {
        action: "retrieve",
        text: "Search with headroom_retrieve before reading whole files again.",
        freesTokens: 0,
      },
  ];
  const due = suggestions.filter((suggestion) => suggestion !== false);
  const room = `Nothing to do: ${thousands(Math.max(0, limits.stepAt - usedTokens))} tokens until the next step.`;
  return due.length > 0 ? due : [{ action: "none", text: room, freesTokens: 0 }];
}

export function formatSuggestions(suggestions: readonly Suggestion[]): string {
  return suggestions
    .map(({ text, freesTokens }) => `- ${text}${freesTokens ? ` Frees about ${thousands(freesTokens)} tokens.` : ""}`)
    .join("\n");
}
