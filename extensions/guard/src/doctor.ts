import type { Check, Cx } from "../../../core/sdk.ts";
import { budgetsOf, describeBudget } from "./budget/budgets.ts";
import { onlyObserves } from "./settings.ts";

function checkAgent(cx: Cx<"db" | "host" | "sessions" | "usage">, agentId: string): Check[] {
  const scope = cx.sessions.get(cx.host.keys.of(agentId));
  const budgets = budgetsOf(cx, scope);
  const isBlind = budgets.some(({ unpricedCalls }) => unpricedCalls > 0);
  const scoring: Check = onlyObserves(cx, scope)
    ? {
        name: "guard",
        state: "partial",
        detail: "Calls are scored and recorded, but nothing is stopped.",
        fix: "Set guard.observeOnly to false.",
      }
    : { name: "guard", state: "works", detail: "Tool calls are scored before they run." };
  const spending: Check =
    budgets.length === 0
      ? {
          name: "budget",
          state: "inactive",
          detail: "No budget is set.",
          fix: `openclaw ${cx.pluginId} budget set dailyUsd 10`,
        }
      : {
          name: "budget",
          state: isBlind ? "partial" : "works",
          detail: budgets.map(describeBudget).join("; "),
          fix: isBlind ? "Give the model a cost in models.providers, or set a token budget." : undefined,
        };
  return [scoring, spending].map((check) => ({ ...check, agentId }));
}

export function checkGuard(cx: Cx<"db" | "host" | "sessions" | "usage">): Check[] {
  const checks = cx.host.agents.ids().flatMap((agentId) => checkAgent(cx, agentId));
  const { setting, missing } = cx.host.config.owners();
  if (missing)
    checks.push({
      name: "approvals",
      state: "partial",
      detail: "No sender in a chat channel is the owner, so held calls can be allowed only from the Control UI.",
      fix: `Add yourself to ${setting}.`,
    });
  return checks;
}
