import { type Cx, isOwnerAlone, type ModelCall, type Scope, type Speaker, sharedMap } from "../../../../core/sdk.ts";
import { runOf } from "../runs.ts";
import { onlyObserves } from "../settings.ts";
import { readState, writeState } from "../store.ts";
import { BACKGROUND_SHARE, type Budget, budgetsOf, formatAmount, isSpent, laneOf } from "./budgets.ts";

/** Whichever private conversation the owner speaks in next. */
const OWNER = "owner";
const WARNING_PERCENTS = [100, 90, 75, 50];
const warnings = sharedMap<Map<string, string>>("guard.warnings", 1000);

export function exhaustedBudget(cx: Cx<"db" | "host" | "sessions" | "usage">, scope: Scope): Budget | undefined {
  return budgetsOf(cx, scope).find(isSpent);
}

export function limitMessage(
  cx: Cx,
  scope: Scope,
  { name, unit, used, limit }: Budget,
  say: Speaker = cx.speaker(scope),
): string {
  const figures = `${formatAmount(used, unit)} / ${formatAmount(limit, unit)}`;
  const percent = BACKGROUND_SHARE * 100;
  const [state, stateZh] =
    used < limit
      ? [
          `is ${percent}% used, and background work leaves the rest to people`,
          `已用 ${percent}%，后台任务停止，余额留给用户`,
        ]
      : ["is used up", "已用完"];
  const more = Math.ceil(Number((Math.max(used, limit) * 2).toPrecision(2))) || 1;
  const plain = {
    dailyUsd: ["for today", "今日", `$${more} a day`],
    monthlyUsd: ["for this month", "本月", `$${more} a month`],
  };
  const [en, zh, words] = plain[name as "dailyUsd"] ?? [name, `${name} `, `${name} ${more}`];
  const command = `/${cx.pluginId} budget ${words}`;
  return say(
    `The budget ${en} ${state}: ${figures}. The owner can raise it with "${command}".`,
    `${zh}预算${stateZh}：${figures}。所有者可以发送“${command}”来提高上限。`,
  );
}

/** A new transcript has a new session budget. */
export async function noteTranscript(cx: Cx<"db">, { sessionKey, transcriptId }: Scope): Promise<void> {
  const last = readState(cx, sessionKey, "sessionId");
  if (last === transcriptId) return;
  if (last !== undefined) await writeState(cx, sessionKey, "since", String(cx.now()));
  await writeState(cx, sessionKey, "sessionId", transcriptId);
}

export async function admitTurn(
  cx: Cx<"db" | "host" | "sessions" | "usage">,
  scope: Scope,
): Promise<{ refuse: string } | undefined> {
  // A database that takes no writes must not switch the budgets off.
  await cx.faults.contain(() => noteTranscript(cx, scope));
  const budgets = budgetsOf(cx, scope);
  const spent = budgets.find(isSpent);
  if (spent && !onlyObserves(cx, scope)) return { refuse: limitMessage(cx, scope, spent) };
  // Loaded now, so that a run can be ended between two model calls.
  if (budgets.length > 0) await cx.host.gateway?.aborter();
  return undefined;
}

/** Background work whose budget is used up ends quietly, and the owner hears of it once. */
export async function skipsBackground(
  cx: Cx<"db" | "host" | "journal" | "sessions" | "usage">,
  scope: Scope,
): Promise<boolean> {
  const budget = onlyObserves(cx, scope) ? undefined : exhaustedBudget(cx, scope);
  if (!budget) return false;
  if (isNews(cx, scope, budget, `paused ${budget.name}`, "paused", "background work is skipped")) {
    const say = cx.speaker(scope);
    const text = say("Heartbeats and cron jobs that it binds are skipped.", "受其约束的心跳和定时任务已跳过。");
    const message = `${limitMessage(cx, scope, budget)} ${text}`;
    const route = cx.host.gateway?.ownersRoute();
    if (route) await cx.faults.contain(() => cx.host.gateway?.tell(route, { text: message }));
    else queueFor(cx, OWNER).set(budget.name, message);
  }
  return true;
}

function queueFor(cx: Cx, reader: string): Map<string, string> {
  const queue = cx.state(warnings).get(reader) ?? new Map();
  cx.state(warnings).set(reader, queue);
  return queue;
}

/** Journals that a budget is in this state, unless that is known already. */
function isNews(
  cx: Cx<"db" | "journal">,
  scope: Scope,
  budget: Budget,
  key: string,
  topic: string,
  state: string,
): boolean {
  const stamp = `${budget.since} ${budget.limit} ${state}`;
  if (readState(cx, budget.holder, key) === stamp) return false;
  cx.faults.background(writeState(cx, budget.holder, key, stamp));
  cx.journal.record(scope, {
    kind: "guard.budget",
    subject: budget.name,
    action: topic,
    data: { used: budget.used, limit: budget.limit, summary: state },
  });
  return true;
}

/** Journals a notice and queues it for the model to pass on, unless `state` has been announced already. */
function announce(
  cx: Cx<"db" | "host" | "journal">,
  scope: Scope,
  budget: Budget,
  topic: string,
  state: string,
  text?: string,
): void {
  // What a heartbeat or a cron job was told, no person has heard.
  const key = `${topic} ${budget.name} ${laneOf(cx.host.keys, scope)}`;
  if (!isNews(cx, scope, budget, key, topic, state)) return;
  const queue = queueFor(cx, scope.rootKey);
  if (text) queue.set(key, text);
  else queue.delete(key);
}

/** After each model call. One that uses a budget up has its tools refused; the next may only say so. */
export function meter(cx: Cx<"db" | "host" | "journal" | "sessions" | "usage">, scope: Scope, call: ModelCall): void {
  const budgets = budgetsOf(cx, scope);
  for (const budget of budgets) {
    const { name, unit, used, limit } = budget;
    const percent = WARNING_PERCENTS.find((step) => used >= (limit * step) / 100);
    if (percent)
      announce(
        cx,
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
        cx,
        scope,
        budget,
        `unpriced ${call.model}`,
        "no price",
        `${call.model} has no price, so ${name} cannot count it; a token budget can`,
      );
  }
  if (!budgets.some(isSpent) || onlyObserves(cx, scope)) return;
  const { gateway } = cx.host;
  if (++runOf(cx, scope).overspentCalls > 1 && call.stopReason !== "stop" && gateway)
    cx.faults.background(gateway.aborter().then((abort) => abort(scope.sessionId)));
}

/** The host has no way to show a notice in every chat, so the model is asked to. */
export function takeWarnings(cx: Cx, scope: Scope): string | undefined {
  const readers = [scope.sessionKey, ...(isOwnerAlone(scope) ? [OWNER] : [])];
  const texts = readers.flatMap((reader) => [...(cx.state(warnings).get(reader)?.values() ?? [])]);
  for (const reader of readers) cx.state(warnings).delete(reader);
  return texts.length > 0 ? `[Chela: tell the user that ${texts.join(", and that ")}.]` : undefined;
}
