// The overview's figures of money and tokens.
import { DAY_MS, startOf } from "../../../../core/lib/index.ts";
import { type Cx, type Savings, sharedValue } from "../../../../core/sdk.ts";
import type { Budget, Link, Overview, Share } from "../shapes.ts";
import { conversationOf, titleOf, treeKeyOf } from "../tree/conversations.ts";

const DAYS = 30;
const ROWS = 10;
/** A page asks every few seconds, and these read a month of model calls. */
const FRESH_MS = 60_000;

type Month = Pick<Overview, "savings" | "days" | "conversations" | "jobs">;

const lastMonth = sharedValue<{ at: number; month?: Month }>("board.month", () => ({ at: -Infinity }));

export function linkOf(cx: Cx<"db" | "host" | "sessions">, sessionKey: string): Link {
  const conversation = conversationOf(cx.db, treeKeyOf(cx, sessionKey));
  if (conversation?.lastOrder) return { id: conversation.id, title: titleOf(cx, conversation) };
  return { title: cx.host.keys.read(sessionKey).agentId };
}

function dayAt(cx: Cx<"host" | "usage">, time: number): Overview["days"][number] {
  const zone = cx.host.config.timeZone();
  const start = startOf("day", time, zone);
  // A day has 23 to 25 hours.
  const lanes = cx.usage.byLane(start, startOf("day", start + 1.5 * DAY_MS, zone));
  return { start, lanes };
}

function daysOf(cx: Cx<"host" | "usage">): Overview["days"] {
  const days = [dayAt(cx, cx.now())];
  while (days.length < DAYS) days.unshift(dayAt(cx, (days[0]?.start ?? 0) - 1));
  return days;
}

function sharesOf(
  cx: Cx<"db" | "host" | "sessions" | "usage">,
  since: number,
  savings?: Savings,
): Pick<Overview, "conversations" | "jobs"> {
  const saved = Map.groupBy(Object.entries(savings?.bySession ?? {}), ([key]) => cx.sessions.lineage(key).at(-1));
  const rows = cx.usage.byConversation(since).map(({ rootKey, tokens, costUsd }) => ({
    ...{ rootKey, tokens, costUsd, jobId: cx.host.keys.read(rootKey).jobId },
    savedTokens: (saved.get(rootKey) ?? []).reduce((sum, [, each]) => sum + each, 0),
  }));
  // Each run of a cron job may have a session of its own.
  const groups = [...Map.groupBy(rows, ({ jobId, rootKey }) => jobId ?? rootKey).values()].map((own) => {
    const sum = (key: "tokens" | "costUsd" | "savedTokens"): number => own.reduce((all, row) => all + row[key], 0);
    const amounts = { tokens: sum("tokens"), costUsd: sum("costUsd"), savedTokens: sum("savedTokens") };
    return { keys: own.map(({ rootKey }) => rootKey), jobId: own[0]?.jobId, amounts };
  });
  groups.sort((a, b) => b.amounts.costUsd - a.amounts.costUsd || b.amounts.tokens - a.amounts.tokens);
  const top = (ofJobs: boolean): Share[] =>
    groups
      .filter(({ jobId }) => Boolean(jobId) === ofJobs)
      .slice(0, ROWS)
      .map(({ keys, jobId, amounts }) => {
        const changedAt = (key: string): number => conversationOf(cx.db, key)?.updatedAt ?? 0;
        const link = linkOf(
          cx,
          keys.reduce((newest, key) => (changedAt(key) > changedAt(newest) ? key : newest)),
        );
        return { ...link, ...(jobId && { title: cx.sessions.jobName(jobId) }), ...amounts };
      });
  return { conversations: top(false), jobs: top(true) };
}

export async function spendingOf(
  cx: Cx<"capability" | "db" | "host" | "sessions" | "usage">,
): Promise<Month & Pick<Overview, "spend">> {
  const last = cx.state(lastMonth);
  if (!last.month || cx.now() - last.at >= FRESH_MS) {
    const since = cx.now() - DAYS * DAY_MS;
    const savings = await cx.capability("savings")?.(since);
    const totals = savings && { netTokens: savings.netTokens, byCause: savings.byCause };
    Object.assign(last, {
      at: cx.now(),
      month: { savings: totals, days: daysOf(cx), ...sharesOf(cx, since, savings) },
    });
  }
  const month = last.month as Month;
  const today = dayAt(cx, cx.now());
  // The same periods as those of the budgets.
  const spentIn = (period: "day" | "month"): Overview["spend"]["day"] =>
    cx.usage.totals({ since: startOf(period, cx.now(), cx.host.config.timeZone()) });
  return {
    ...month,
    days: month.days.map((day) => (day.start === today.start ? today : day)),
    spend: { day: spentIn("day"), month: spentIn("month") },
  };
}

/** Each limit once, whichever of these conversations share it. */
export function budgetsOf(cx: Cx<"capability" | "db" | "host" | "sessions">, sessionKeys: string[]): Budget[] | null {
  const list = cx.capability("budgets");
  if (!list) return null;
  const all = sessionKeys.flatMap((key) => cx.faults.containSync(() => list(key)) ?? []);
  const distinct = new Map(all.map((budget) => [`${budget.holder} ${budget.name} ${budget.limit}`, budget]));
  return Array.from(distinct.values(), ({ holder, name, unit, used, limit }) => ({
    ...{ name, unit, used, limit, agentId: /^agents\/(.+)/.exec(holder)?.[1] },
    conversation: cx.host.keys.isKey(holder) ? linkOf(cx, holder) : undefined,
  }));
}
