import { DAY_MS } from "../../../../core/lib/index.ts";
import { type Cx, type Savings, sharedValue } from "../../../../core/sdk.ts";
import { listConversations } from "../tree/conversations.ts";
import { safeText } from "../tree/node.ts";

const CONVERSATIONS = 6;
/** A page asks every few seconds, and this reads a month of model calls. */
const SAVINGS_FRESH_MS = 60_000;

const lastSavings = sharedValue<{ at: number; savings?: Savings }>("board.savings", () => ({ at: -Infinity }));

async function savingsOf(cx: Cx<"capability">): Promise<Savings | undefined> {
  const last = cx.state(lastSavings);
  if (cx.now() - last.at >= SAVINGS_FRESH_MS)
    Object.assign(last, { at: cx.now(), savings: await cx.capability("savings")?.(cx.now() - 30 * DAY_MS) });
  return last.savings;
}

/** The owner's summary. A part whose extension is off is `null`. */
export async function overviewOf(
  cx: Cx<"capability" | "db" | "host" | "sessions" | "usage">,
): Promise<Record<string, unknown>> {
  const since = (days: number): { since: number } => ({ since: cx.now() - days * DAY_MS });
  const recent = listConversations(cx.db, { limit: 50 }).flatMap(({ id, title, sessionKey }) =>
    sessionKey ? { id, title, sessionKey } : [],
  );
  const [policy, pressure] = [cx.capability("policy"), cx.capability("pressure")];
  const newestOfEachAgent = new Map(
    recent.toReversed().map(({ sessionKey }) => [cx.host.keys.read(sessionKey).agentId, sessionKey]),
  );
  const budgets = [...newestOfEachAgent].flatMap(([agentId, sessionKey]) => {
    const own = cx.faults.containSync(() => policy?.(cx.sessions.get(sessionKey)).budgets) ?? [];
    return own.map((budget) => ({ agentId, ...budget }));
  });
  const readings = recent.slice(0, CONVERSATIONS).map(({ id, title, sessionKey }) => ({
    id,
    title,
    readings: (cx.faults.containSync(() => pressure?.(sessionKey)) ?? []).slice(-200),
  }));
  const tasks = await cx.faults.contain(() => cx.capability("delegatedTasks")?.());
  return {
    savings: await savingsOf(cx),
    spend: { day: cx.usage.totals(since(1)), month: cx.usage.totals(since(30)) },
    budgets: policy ? budgets : null,
    pressure: pressure ? readings.filter((each) => each.readings.length > 0) : null,
    guard: cx.capability("judgedCalls")?.(12) ?? null,
    team:
      tasks?.slice(0, 50).map(({ title, currentStep, ...task }) => ({
        ...task,
        title: safeText(title, 200),
        currentStep: currentStep && safeText(currentStep, 200),
      })) ?? null,
  };
}
