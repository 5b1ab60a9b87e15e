import { type Cx, type Savings, type Selection, SKIPPED } from "../../../../core/sdk.ts";
import { type Effect, eachEffect, type Rows } from "./effects.ts";

export interface Tally {
  calls: number;
  spentTokens: number;
  spentUsd: number;
  /** Calls to a model without a price, which the dollar figures leave out. */
  unpricedCalls: number;
  /** Net, in tokens at the full input price. Negative where Chela cost more than it saved. */
  savedTokens: number;
  savedUsd: number;
}

export interface Report {
  total: Tally;
  byCause: Record<string, Tally>;
  byTool: Record<string, Tally>;
  byAgent: Record<string, Tally>;
  byDay: Record<string, Tally>;
  /** `person`, `agent`, `heartbeat`, or `cron:JOB`. */
  byOrigin: Record<string, Tally>;
  /** What observe-only mode would have saved. It is in no other figure. */
  observedTokens: number;
  /** Those that had nothing to look at, and called no model. */
  skippedHeartbeats: number;
}

const emptyTally = (): Tally => ({
  calls: 0,
  spentTokens: 0,
  spentUsd: 0,
  unpricedCalls: 0,
  savedTokens: 0,
  savedUsd: 0,
});

function dayOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function tallyIn(group: Record<string, Tally>, name: string): Tally {
  group[name] ??= emptyTally();
  return group[name];
}

/** What a conversation gained or was given before the period still counts in it, so each is followed from its start. */
function effectsIn(
  cx: Cx<"host" | "usage">,
  rows: Rows,
  since: number | undefined,
  emit: (effect: Effect) => void,
): void {
  const keys = new Map([...rows.calls, ...rows.savings].map(({ sessionId, sessionKey }) => [sessionId, sessionKey]));
  const earlier = since
    ? Array.from(keys, ([sessionId, sessionKey]) => cx.usage.rows({ sessionKey, sessionId, until: since }))
    : [];
  const all = [...earlier, rows];
  eachEffect(
    { calls: all.flatMap(({ calls }) => calls), savings: all.flatMap(({ savings }) => savings) },
    cx.host.slots,
    (effect) => effect.call.at >= (since ?? 0) && emit(effect),
  );
}

export function buildReport(cx: Cx<"host" | "usage">, filter: Selection & { sessionId?: string }): Report {
  const rows = cx.usage.rows(filter);
  const group = (): Record<string, Tally> => Object.create(null);
  const report: Report = {
    total: emptyTally(),
    byCause: group(),
    byTool: group(),
    byAgent: group(),
    byDay: group(),
    byOrigin: group(),
    observedTokens: 0,
    skippedHeartbeats: rows.savings.filter(({ kind }) => kind === SKIPPED).length,
  };
  const talliesOf = ({ at, agentId, origin, jobId }: Effect["call"]): Tally[] => [
    report.total,
    tallyIn(report.byAgent, agentId),
    tallyIn(report.byDay, dayOf(at)),
    tallyIn(report.byOrigin, origin === "cron" ? `cron:${jobId ?? "unknown"}` : origin),
  ];
  for (const call of rows.calls) {
    for (const tally of talliesOf(call)) {
      tally.calls++;
      tally.spentTokens += call.tokens;
      tally.spentUsd += call.costUsd ?? 0;
      tally.unpricedCalls += Number(call.costUsd === null);
    }
  }
  let current: { call?: Effect["call"]; tallies: Tally[] } = { tallies: [] };
  effectsIn(cx, rows, filter.since, ({ call, cause, tool, tokens }) => {
    if (call !== current.call) current = { call, tallies: talliesOf(call) };
    if (cause === "observed") {
      report.observedTokens += tokens;
      return;
    }
    for (const tally of [
      ...current.tallies,
      tallyIn(report.byCause, cause),
      ...(tool ? [tallyIn(report.byTool, tool)] : []),
    ]) {
      tally.savedTokens += tokens;
      tally.savedUsd += tokens * (call.inputPriceUsd ?? 0);
    }
  });
  return report;
}

export function savingsSince(cx: Cx<"host" | "usage">, since: number): Savings {
  const savings: Savings = { netTokens: 0, byCause: {}, bySession: {} };
  const { byCause, bySession } = savings;
  effectsIn(cx, cx.usage.rows({ since }), since, ({ call: { sessionKey }, cause, tokens }) => {
    if (cause === "observed") return;
    savings.netTokens += tokens;
    byCause[cause] = (byCause[cause] ?? 0) + tokens;
    bySession[sessionKey] = (bySession[sessionKey] ?? 0) + tokens;
  });
  for (const [cause, tokens] of Object.entries(byCause)) byCause[cause] = Math.round(tokens);
  return { ...savings, netTokens: Math.round(savings.netTokens) };
}
