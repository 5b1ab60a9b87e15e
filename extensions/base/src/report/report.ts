import type { CallRow, Cx, Savings, Selection } from "../../../../core/sdk.ts";
import { eachEffect } from "./effects.ts";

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

export function buildReport(cx: Cx<"usage">, filter: Selection): Report {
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
  };
  const talliesOf = new Map<CallRow, Tally[]>();
  for (const call of rows.calls) {
    const origin = call.origin === "cron" ? `cron:${call.jobId ?? "unknown"}` : call.origin;
    const tallies = [
      report.total,
      tallyIn(report.byAgent, call.agentId),
      tallyIn(report.byDay, dayOf(call.at)),
      tallyIn(report.byOrigin, origin),
    ];
    talliesOf.set(call, tallies);
    for (const tally of tallies) {
      tally.calls++;
      tally.spentTokens += call.tokens;
      tally.spentUsd += call.costUsd ?? 0;
      tally.unpricedCalls += Number(call.costUsd === null);
    }
  }
  eachEffect(rows, ({ call, cause, tool, tokens }) => {
    if (cause === "observed") {
      report.observedTokens += tokens;
      return;
    }
    for (const tally of [
      ...(talliesOf.get(call) ?? []),
      tallyIn(report.byCause, cause),
      ...(tool ? [tallyIn(report.byTool, tool)] : []),
    ]) {
      tally.savedTokens += tokens;
      tally.savedUsd += tokens * (call.inputPriceUsd ?? 0);
    }
  });
  return report;
}

export function savingsSince(cx: Cx<"usage">, since: number): Savings {
  const { total, byCause } = buildReport(cx, { since });
  const causes = Object.entries(byCause).map(([cause, { savedTokens }]) => [cause, Math.round(savedTokens)]);
  return { netTokens: Math.round(total.savedTokens), byCause: Object.fromEntries(causes) };
}
