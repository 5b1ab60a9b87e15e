import { count, counted, usd } from "../../../../core/lib/index.ts";
import { columns, printable } from "../../../../core/terminal.ts";
import type { Report, Tally } from "./report.ts";

const BAR_WIDTH = 24;
const CHARTED_DAYS = 14;
/** From this share of the spend, an idle origin is worth a word. */
const IDLE_SHARE = 0.05;
const CAUSES: Record<string, string> = {
  compression: "compressed output",
  history: "shortened history",
  heartbeat: "idle heartbeats",
  retrieval: "retrievals",
  prompt: "Chela's own prompt text",
  "cache-rewrite": "cache re-writes",
};

/** No hook tells of these, and the host keeps its usage events from installed plugins. */
const LEFT_OUT =
  "Spend and budgets leave out the host's own model calls, such as recaps, titles and the nightly memory pass.";

type JobNamer = (jobId: string) => string;

const isPriced = ({ calls, unpricedCalls }: Tally): boolean => unpricedCalls < calls;

export function headline({ total, observedTokens, skippedHeartbeats }: Report): string[] {
  const idle =
    skippedHeartbeats > 0 ? [`Skipped ${counted(skippedHeartbeats, "heartbeat")} with nothing to look at.`] : [];
  if (total.calls === 0) return ["No model call has been recorded yet.", ...idle];
  const money = (value: number): string => (isPriced(total) ? ` (${usd(value)})` : "");
  const net = `about ${count(Math.abs(total.savedTokens))} input tokens${money(Math.abs(total.savedUsd))}`;
  return [
    `Spent: ${count(total.spentTokens)} tokens${money(total.spentUsd)} in ${count(total.calls)} model calls${total.unpricedCalls > 0 ? `, ${count(total.unpricedCalls)} of them to a model without a price` : ""}.`,
    total.savedTokens >= 0
      ? `Chela saved ${net}, after retrievals, its own prompt text and cache re-writes.`
      : `Chela cost more than it saved: ${net} more.`,
    ...idle,
    ...(observedTokens > 0 ? [`Observe-only mode would have saved ${count(observedTokens)} more.`] : []),
  ];
}

function spendTable(
  title: string,
  group: Record<string, Tally>,
  chart = false,
  label = (name: string): string => name,
): string {
  const entries = Object.entries(group);
  const shown = chart
    ? entries.sort(([a], [b]) => a.localeCompare(b)).slice(-CHARTED_DAYS)
    : entries.sort(([, a], [, b]) => b.spentTokens - a.spentTokens);
  const most = Math.max(...shown.map(([, { spentTokens }]) => spentTokens));
  const rows = shown.map(([name, tally]) => {
    const money = (value: number): string => (isPriced(tally) ? usd(value) : "");
    const bar = chart ? "█".repeat(Math.ceil((BAR_WIDTH * tally.spentTokens) / most)) : "";
    return [
      label(name),
      count(tally.spentTokens),
      money(tally.spentUsd),
      count(tally.savedTokens),
      money(tally.savedUsd),
      bar,
    ];
  });
  return columns([[title, "spent", "", "saved"], ...rows]);
}

function savedTable(title: string, group: Record<string, Tally>, priced: boolean): string {
  const entries = Object.entries(group).sort(([, a], [, b]) => b.savedTokens - a.savedTokens);
  return entries.length === 0
    ? ""
    : columns([
        [title, "saved"],
        ...entries.map(([name, tally]) => [
          CAUSES[name] ?? name,
          count(tally.savedTokens),
          priced ? usd(tally.savedUsd) : "",
        ]),
      ]);
}

/** The host's settings that would cut what is spent while nobody is there. */
export function idleAdvice({ total, byOrigin }: Report, nameOf: JobNamer): string[] {
  return Object.entries(byOrigin).flatMap(([origin, { spentTokens }]) => {
    const share = spentTokens / total.spentTokens;
    const percent = `${Math.round(share * 100)}% of the tokens`;
    if (share < IDLE_SHARE) return [];
    if (origin === "heartbeat")
      return [
        `Heartbeats took ${percent}. Lengthen agents.defaults.heartbeat.every ("0m" stops them), or set its lightContext to true.`,
      ];
    return origin.startsWith("cron:")
      ? [
          `The cron job "${printable(nameOf(origin.slice(5)))}" took ${percent}. "openclaw cron edit ${origin.slice(5)}" can run it less often, or on a cheaper model.`,
        ]
      : [];
  });
}

export function formatReport(report: Report, nameOf: JobNamer = (id) => id): string {
  if (report.total.calls === 0) return headline(report).join("\n");
  const priced = isPriced(report.total);
  const sections = [
    [...headline(report), LEFT_OUT].join("\n"),
    savedTable("Cause", report.byCause, priced),
    savedTable("Tool", report.byTool, priced),
    spendTable("Agent", report.byAgent),
    spendTable("Origin", report.byOrigin, false, (origin) => origin.replace(/(?<=^cron:).*/, nameOf)),
    spendTable("Day", report.byDay, true),
    idleAdvice(report, nameOf).join("\n"),
  ];
  return sections.filter(Boolean).join("\n\n");
}
