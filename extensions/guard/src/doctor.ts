import type { App } from "../../../core/runtime/runtime.ts";
import { agentIds } from "../../../hosts/openclaw/rules/agents.ts";
import type { Check, HostConfig } from "../../../core/contract/extension.ts";
import { budgetsOf, describeBudget } from "./budget/budgets.ts";
import { onlyObserves } from "./settings.ts";

function checkAgent(app: App, agentId: string): Check[] {
  const scope = app.sessions.get(`agent:${agentId}:main`);
  const budgets = budgetsOf(app, scope);
  const isBlind = budgets.some(({ unpricedCalls }) => unpricedCalls > 0);
  const scoring: Check = onlyObserves(app, scope)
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
          fix: `openclaw ${app.pluginId} budget set dailyUsd 10`,
        }
      : {
          name: "budget",
          state: isBlind ? "partial" : "works",
          detail: budgets.map(describeBudget).join("; "),
          fix: isBlind ? "Give the model a cost in models.providers, or set a token budget." : undefined,
        };
  return [scoring, spending].map((check) => ({ ...check, agentId }));
}

export function checkGuard(app: App, config: HostConfig): Check[] {
  const checks = agentIds(config).flatMap((agentId) => checkAgent(app, agentId));
  if (Object.keys(config.channels ?? {}).length > 0 && !config.commands?.ownerAllowFrom?.length)
    checks.push({
      name: "approvals",
      state: "partial",
      detail: "No sender in a chat channel is the owner, so held calls can be allowed only from the Control UI.",
      fix: "Add yourself to commands.ownerAllowFrom.",
    });
  return checks;
}
