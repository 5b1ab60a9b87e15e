import type { Check, Cx } from "../../../core/sdk.ts";
import { budgetsOf, describeBudget, isSpent } from "./budget/budgets.ts";
import { limitMessage } from "./budget/meter.ts";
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
        zh: "守卫仅观察，不会拦截。请将 guard.observeOnly 设为 false。",
      }
    : { name: "guard", state: "works", detail: "Tool calls are scored before they run." };
  const spending: Check =
    budgets.length === 0
      ? {
          name: "budget",
          state: "inactive",
          detail: "No budget is set.",
          fix: `Send /${cx.pluginId} budget 5 for $5 a day.`,
          zh: `尚未设置预算。发送 /${cx.pluginId} budget 5 可限制为每天 5 美元。`,
        }
      : {
          name: "budget",
          state: isBlind ? "partial" : "works",
          detail: budgets.map(describeBudget).join("; "),
          fix: isBlind ? "Give the model a cost in models.providers, or set a token budget." : undefined,
          zh: "有模型没有价格，美元预算无法计入。请在 models.providers 中填写价格，或改用 token 预算。",
        };
  const stops = (onlyObserves(cx, scope) ? [] : budgets.filter(isSpent)).map(
    (budget): Check => ({
      name: "budget",
      state: "partial",
      detail: `Turns are refused. ${limitMessage(cx, scope, budget, (en) => en)}`,
      zh: `消息会被拒绝。${limitMessage(cx, scope, budget, (_, zh) => zh)}`,
    }),
  );
  return [scoring, spending, ...stops].map((check) => ({ ...check, agentId }));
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
      zh: `聊天渠道中没有设置所有者，无法在聊天中批准调用。请把自己加入 ${setting}。`,
    });
  return checks;
}
