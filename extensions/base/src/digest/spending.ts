// What a stretch of time cost, and whether that is usual.
import { count, DAY_MS, literal, startOf, usd } from "../../../../core/lib/index.ts";
import type { Cx, Speaker } from "../../../../core/sdk.ts";
import type { Report, Tally } from "../report/report.ts";

const LISTED_ORIGINS = 6;
const FORECAST_DAYS = 7;
const USUAL_DAYS = 14;
const FEWEST_USUAL_DAYS = 3;
const SPIKE_FACTOR = 3;
/** Three times next to nothing is no news. */
const LEAST_SPIKE = { costUsd: 1, tokens: 1_000_000 };

const ORIGINS: Record<string, [string, string]> = {
  person: ["chats", "对话"],
  agent: ["subagents and follow-ups", "子智能体及后续处理"],
  heartbeat: ["heartbeats", "心跳"],
};

/** In dollars, unless no model has a price. */
export function amountOf({ calls, unpricedCalls }: Tally, dollars: number, tokens: number): string {
  return unpricedCalls < calls ? usd(dollars) : `${count(tokens)} tokens`;
}

/** What the money went on, largest first. */
export function shares(cx: Cx<"sessions">, { total, byOrigin }: Report, say: Speaker): string[] {
  const sorted = Object.entries(byOrigin).sort(
    ([, a], [, b]) => b.spentUsd - a.spentUsd || b.spentTokens - a.spentTokens,
  );
  return sorted.slice(0, LISTED_ORIGINS).map(([origin, { spentUsd, spentTokens }]) => {
    const name = ORIGINS[origin] ? say(...ORIGINS[origin]) : literal(cx.sessions.jobName(origin.replace(/^cron:/, "")));
    return `- ${name}: ${amountOf(total, spentUsd, spentTokens)}`;
  });
}

/** This month so far, and where the last days' pace leads. Nothing without a price. */
export function forecastLine(cx: Cx<"host" | "usage">, say: Speaker): string | undefined {
  const [now, zone] = [cx.now(), cx.host.config.timeZone()];
  const month = startOf("month", now, zone);
  const spent = cx.usage.totals({ since: month }).costUsd;
  const spentIn = (days: number): number => cx.usage.totals({ since: now - days * DAY_MS }).costUsd;
  const recent = spentIn(FORECAST_DAYS);
  if (recent === 0) return undefined;
  // A new install has fewer days to go by.
  const isNew = cx.usage.totals({ until: now - FORECAST_DAYS * DAY_MS }).calls === 0;
  const days = Array.from({ length: FORECAST_DAYS }, (_, i) => i + 1).find((n) => isNew && spentIn(n) >= recent);
  const daysLeft = (startOf("month", month + 32 * DAY_MS, zone) - now) / DAY_MS;
  const forecast = usd(spent + (recent / (days ?? FORECAST_DAYS)) * daysLeft);
  return say(
    `This month: ${usd(spent)} so far, about ${forecast} by its end.`,
    `本月已花费 ${usd(spent)}，预计月底约 ${forecast}。`,
  );
}

/** Says so when today has cost several times the median of the last days with any spending. */
export function spikeLine(cx: Cx<"host" | "usage">, say: Speaker): string | undefined {
  const since = startOf("day", cx.now(), cx.host.config.timeZone());
  const today = cx.usage.totals({ since });
  const unit = today.unpricedCalls < today.calls ? "costUsd" : "tokens";
  if (today[unit] < LEAST_SPIKE[unit]) return undefined;
  const days = Array.from({ length: USUAL_DAYS }, (_, i) => since - i * DAY_MS)
    .flatMap((until) => cx.usage.totals({ since: until - DAY_MS, until })[unit] || [])
    .sort((a, b) => a - b);
  const usual = days[days.length >> 1] ?? 0;
  if (days.length < FEWEST_USUAL_DAYS || today[unit] < SPIKE_FACTOR * usual) return undefined;
  const [now, then] = [today[unit], usual].map((value) => (unit === "costUsd" ? usd(value) : `${count(value)} tokens`));
  return say(
    `Chela: today has cost ${now} so far, where ${then} is usual.`,
    `Chela：今天已花费 ${now}，而平时约为 ${then}。`,
  );
}
