import { DAY_MS } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { buildReport } from "../../../base/src/report/report.ts";
import { listConversations } from "../tree/conversations.ts";
import { safeText } from "../tree/node.ts";

const CONVERSATIONS = 6;
/** A page asks every few seconds, and this reads a month of model calls. */
const SAVINGS_FRESH_MS = 60_000;

interface Savings {
  netTokens: number;
  byCause: Record<string, number>;
}

/** The figures of `chela report`. */
function savingsOf(cx: Cx): Savings {
  const last = cx.shared<{ at: number; savings?: Savings }>("board.savings", () => ({ at: 0 }));
  if (last.savings && cx.now() - last.at < SAVINGS_FRESH_MS) return last.savings;
  const { total, byCause } = buildReport(cx, { since: cx.now() - 30 * DAY_MS });
  const causes = Object.entries(byCause).map(([cause, { savedTokens }]) => [cause, Math.round(savedTokens)]);
  last.at = cx.now();
  last.savings = { netTokens: Math.round(total.savedTokens), byCause: Object.fromEntries(causes) };
  return last.savings;
}

/** The owner's summary. A part whose extension is off is `null`. */
export async function overviewOf(
  cx: Cx<"capability" | "db" | "journal" | "sessions" | "usage">,
): Promise<Record<string, unknown>> {
  const since = (days: number): { since: number } => ({ since: cx.now() - days * DAY_MS });
  const recent = listConversations(cx.db, { limit: 50 }).flatMap(({ id, title, sessionKey }) =>
    sessionKey ? { id, title, sessionKey } : [],
  );
  const [policy, pressure] = [cx.capability("policy"), cx.capability("pressure")];
  const newestOfEachAgent = new Map(recent.toReversed().map(({ sessionKey }) => [agentOf(sessionKey), sessionKey]));
  const budgets = [...newestOfEachAgent].flatMap(([agentId, sessionKey]) => {
    const own = cx.faults.containSync(() => policy?.(cx.sessions.get(sessionKey)).budgets) ?? [];
    return own.map((budget) => ({ agentId, ...budget }));
  });
  const readings = recent.slice(0, CONVERSATIONS).map(({ id, title, sessionKey }) => ({
    id,
    title,
    readings: (cx.faults.containSync(() => pressure?.(sessionKey)) ?? []).slice(-200),
  }));
  const decisions = cx.journal.read({ kind: "guard.call", limit: 12 }).reverse();
  const tasks = await cx.faults.contain(() => cx.capability("delegatedTasks")?.());
  return {
    savings: savingsOf(cx),
    spend: { day: cx.usage.totals(since(1)), month: cx.usage.totals(since(30)) },
    budgets: policy ? budgets : null,
    pressure: pressure ? readings.filter((each) => each.readings.length > 0) : null,
    guard: policy ? decisions.map(({ at, subject, action, data }) => ({ at, tool: subject, action, ...data })) : null,
    team:
      tasks?.slice(0, 50).map(({ title, currentStep, ...task }) => ({
        ...task,
        title: safeText(title, 200),
        currentStep: currentStep && safeText(currentStep, 200),
      })) ?? null,
  };
}
