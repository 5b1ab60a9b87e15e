import type { App } from "../../../../core/app.ts";
import { agentOf } from "../../../../core/sessions/scope.ts";
import { listConversations } from "../tree/conversations.ts";
import { safeText } from "../tree/node.ts";

const DAY_MS = 86_400_000;
const CONVERSATIONS = 6;

/** The owner's summary. A part whose extension is off is `null`. */
export async function overviewOf(app: App): Promise<Record<string, unknown>> {
  const since = (days: number): { since: number } => ({ since: app.now() - days * DAY_MS });
  const { observed: _neverCounts, ...byCause } = app.usage.savings(since(30));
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
    savings: { netTokens: Object.values(byCause).reduce((sum, tokens) => sum + tokens, 0), byCause },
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
