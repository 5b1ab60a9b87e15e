import type { App } from "../../../../core/runtime/runtime.ts";
import { buildReport } from "../../../base/src/report/report.ts";
import { agentOf } from "../../../../core/contract/scope.ts";
import { DAY_MS } from "../../../../core/lib/time.ts";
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
function savingsOf(app: App): Savings {
  const last = app.shared<{ at: number; savings?: Savings }>("board.savings", () => ({ at: 0 }));
  if (last.savings && app.now() - last.at < SAVINGS_FRESH_MS) return last.savings;
  const { total, byCause } = buildReport(app, { since: app.now() - 30 * DAY_MS });
  const causes = Object.entries(byCause).map(([cause, { savedTokens }]) => [cause, Math.round(savedTokens)]);
  last.at = app.now();
  last.savings = { netTokens: Math.round(total.savedTokens), byCause: Object.fromEntries(causes) };
  return last.savings;
}

/** The owner's summary. A part whose extension is off is `null`. */
export async function overviewOf(app: App): Promise<Record<string, unknown>> {
  const since = (days: number): { since: number } => ({ since: app.now() - days * DAY_MS });
  const recent = listConversations(app.db, { limit: 50 }).flatMap(({ id, title, sessionKey }) =>
    sessionKey ? { id, title, sessionKey } : [],
  );
  const [policy, pressure] = [app.capability("policy"), app.capability("pressure")];
  const newestOfEachAgent = new Map(recent.toReversed().map(({ sessionKey }) => [agentOf(sessionKey), sessionKey]));
  const budgets = [...newestOfEachAgent].flatMap(([agentId, sessionKey]) => {
    const own = app.faults.containSync("board", () => policy?.(app.sessions.get(sessionKey)).budgets) ?? [];
    return own.map((budget) => ({ agentId, ...budget }));
  });
  const readings = recent.slice(0, CONVERSATIONS).map(({ id, title, sessionKey }) => ({
    id,
    title,
    readings: (app.faults.containSync("board", () => pressure?.(sessionKey)) ?? []).slice(-200),
  }));
  const decisions = app.journal.read({ kind: "guard.call", limit: 12 }).reverse();
  const tasks = await app.faults.contain("board", () => app.capability("teamStatus")?.());
  return {
    savings: savingsOf(app),
    spend: { day: app.usage.totals(since(1)), month: app.usage.totals(since(30)) },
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
