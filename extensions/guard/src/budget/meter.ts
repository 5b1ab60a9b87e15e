import type { App } from "../../../../core/runtime/runtime.ts";
import { lazy } from "../../../../core/lib/lazy.ts";
import type { Scope } from "../../../../core/contract/scope.ts";
import type { ModelCall } from "../../../../core/services/usage.ts";
import { setBounded } from "../../../../core/lib/values.ts";
import { rememberLanguage, speaker } from "../language.ts";
import { runOf } from "../runs.ts";
import { onlyObserves } from "../settings.ts";
import { readState, writeState } from "../store.ts";
import { BACKGROUND_SHARE, type Budget, budgetsOf, formatAmount, isSpent, laneOf } from "./budgets.ts";

const WARNING_PERCENTS = [100, 90, 75, 50];
const REMEMBERED_SESSIONS = 1000;

const warnings = (app: App): Map<string, Map<string, string>> => app.shared("guard.warnings", () => new Map());
const harness = lazy(() => import("openclaw/plugin-sdk/agent-harness-runtime"));

export function exhaustedBudget(app: App, scope: Scope): Budget | undefined {
  return budgetsOf(app, scope).find(isSpent);
}

export function limitMessage(app: App, scope: Scope, { name, unit, used, limit }: Budget): string {
  const figures = `${formatAmount(used, unit)} / ${formatAmount(limit, unit)}`;
  const percent = BACKGROUND_SHARE * 100;
  const [state, stateZh] =
    used < limit
      ? [
          `is ${percent}% used, and background work leaves the rest to people`,
          `已用 ${percent}%，后台任务停止，余额留给用户`,
        ]
      : ["is used up", "已用完"];
  const command = `/${app.pluginId} budget ${name} ${Number((Math.max(used, limit) * 2).toPrecision(2)) || 1}`;
  return speaker(app, scope)(
    `The budget ${name} ${state}: ${figures}. The owner can raise it with "${command}", or in the setting guard.${name}.`,
    `预算 ${name} ${stateZh}：${figures}。所有者可以发送“${command}”或修改设置 guard.${name} 来提高上限。`,
  );
}

async function noteTurn(app: App, scope: Scope): Promise<void> {
  // `/new` starts a new session under the same key, and with it a new session budget.
  const last = readState(app, scope.sessionKey, "sessionId");
  if (last !== scope.sessionId) {
    if (last !== undefined) await writeState(app, scope.sessionKey, "since", String(app.now()));
    await writeState(app, scope.sessionKey, "sessionId", scope.sessionId);
  }
  await rememberLanguage(app, scope);
}

export async function admitTurn(app: App, scope: Scope): Promise<{ refuse: string } | undefined> {
  // A database that takes no writes must not switch the budgets off.
  await app.faults.contain("guard", () => noteTurn(app, scope));
  const budgets = budgetsOf(app, scope);
  const spent = budgets.find(isSpent);
  if (spent && !onlyObserves(app, scope)) return { refuse: limitMessage(app, scope, spent) };
  // Loaded now, so that a run can be ended between two model calls.
  if (budgets.length > 0 && app.host) await harness();
  return undefined;
}

/** Journals a notice and queues it for the model to pass on, unless `state` has been announced already. */
function announce(app: App, scope: Scope, budget: Budget, topic: string, state: string, text?: string): void {
  // What a heartbeat or a cron job was told, no person has heard.
  const key = `${topic} ${budget.name} ${laneOf(scope)}`;
  const stamp = `${budget.since} ${budget.limit} ${state}`;
  if (readState(app, budget.holder, key) === stamp) return;
  app.faults.background("guard", writeState(app, budget.holder, key, stamp));
  app.journal.record(scope, {
    kind: "guard.budget",
    subject: budget.name,
    action: topic,
    data: { used: budget.used, limit: budget.limit, summary: state },
  });
  const queue = setBounded(
    warnings(app),
    scope.rootKey,
    warnings(app).get(scope.rootKey) ?? new Map(),
    REMEMBERED_SESSIONS,
  );
  if (text) queue.set(key, text);
  else queue.delete(key);
}

/** After each model call. One that uses a budget up has its tools refused; the next may only say so. */
export function meter(app: App, scope: Scope, call: ModelCall): void {
  const budgets = budgetsOf(app, scope);
  for (const budget of budgets) {
    const { name, unit, used, limit } = budget;
    const percent = WARNING_PERCENTS.find((step) => used >= (limit * step) / 100);
    if (percent)
      announce(
        app,
        scope,
        budget,
        "warning",
        `${percent}%`,
        percent < 100
          ? `over ${percent}% of the budget ${name} is used (${formatAmount(used, unit)} / ${formatAmount(limit, unit)})`
          : undefined,
      );
    if (unit === "usd" && call.costUsd === undefined)
      announce(
        app,
        scope,
        budget,
        `unpriced ${call.model}`,
        "no price",
        `${call.model} has no price, so ${name} cannot count it; a token budget can`,
      );
  }
  if (!budgets.some(isSpent) || onlyObserves(app, scope)) return;
  if (++runOf(app, scope).overspentCalls > 1 && call.stopReason !== "stop" && app.host)
    app.faults.background(
      "guard",
      harness().then(({ abortAgentHarnessRun }) => abortAgentHarnessRun(scope.sessionId)),
    );
}

/** The host has no way to show a notice in every chat, so the model is asked to. */
export function takeWarnings(app: App, scope: Scope): string | undefined {
  const texts = [...(warnings(app).get(scope.sessionKey)?.values() ?? [])];
  warnings(app).delete(scope.sessionKey);
  return texts.length > 0 ? `[Chela: tell the user that ${texts.join(", and that ")}.]` : undefined;
}
