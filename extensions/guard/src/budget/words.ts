// Budgets as people say them, and as they are told of them.
import { UsageError } from "../../../../core/lib/index.ts";
import type { Speaker } from "../../../../core/sdk.ts";
import { type Budget, findLimit, formatAmount } from "./budgets.ts";

const AMOUNT = /(\d[\d,]*(?:\.\d+)?|\.\d+)\s*(k|m|million|thousand|万)?(?![a-z]{1,2}\b)/;
const SCALES: Record<string, number> = { k: 1e3, thousand: 1e3, 万: 1e4, m: 1e6, million: 1e6 };
const FILLER =
  /\b(?:set|to|a|an|per|each|every|for|on|the|this|of|at|most|max|limit|only|us|usd|dollars?|bucks|tokens?|daily|day|today|monthly|month|chat|conversation|session|agent|heartbeats?|cron|jobs?|off|none|no|default)\b|美[元金]|每个?[天日月]?|一[天月]|本对话|心跳|定时任务|智能体|关闭|取消|[\s$/.,，。]/g;

/** "Off" that names no limit means all of them. */
export const liftsAll = (args: string): boolean =>
  /^(?:all |全部)?(?:off|none|no limits?|关闭|取消)(?: all|全部)?$/i.test(args);

/** The setting and the amount that "$5 a day", "200k tokens for heartbeats" or "dailyUsd 5" stand for. */
export function limitSaid(args: string, pluginId: string, say: Speaker): { name: string; amount: string } {
  const [first = "", ...rest] = args.split(/\s+/);
  if (findLimit(first)) return { name: first, amount: rest.join(" ") };
  const text = args.normalize("NFKC").toLowerCase();
  const [number, digits = "", scale = ""] = AMOUNT.exec(text) ?? [];
  // "2,50" is two and a half, and "2,500" is not.
  const value =
    Number(/^\d+,\d{1,2}$/.test(digits) ? digits.replace(",", ".") : digits.replaceAll(",", "")) * (SCALES[scale] ?? 1);
  const amount = number
    ? String(value)
    : /\b(?:off|none|no limit)\b|关闭|取消/.test(text)
      ? "off"
      : /\bdefault\b/.exec(text)?.[0];
  const isMonthly = /month|月/.test(text);
  const isLane = /heartbeat|心跳|cron|定时/.test(text);
  // A word that is not known, such as "euros" or "week", would be a wrong limit in silence.
  if (!amount || text.replace(AMOUNT, " ").replace(FILLER, "") !== "" || (isLane && isMonthly)) {
    const command = `/${pluginId} budget`;
    throw new UsageError(
      say(
        `Give dollars or tokens, for a day or a month: "${command} $5 a day", "${command} 100 a month", "${command} 500k tokens", "${command} 1 for heartbeats" or "${command} off".`,
        `请以美元或 tokens 按天或按月设置，例如“${command} 每天5美元”“${command} 每月100”“${command} 50万 tokens”或“${command} off”。`,
      ),
    );
  }
  // Nobody means half a million dollars a day.
  const inTokens = /token/.test(text) || (!/\$|usd|dollar|buck|美/.test(text) && value >= 10_000);
  if (/chat|conversation|session|对话/.test(text)) return { name: inTokens ? "tokenBudget" : "maxBudgetUsd", amount };
  const holder = /heartbeat|心跳/.test(text) ? "heartbeat" : isLane ? "cron" : /agent|智能体/.test(text) ? "agent" : "";
  return { name: `${holder}${isMonthly ? "Monthly" : "Daily"}${inTokens ? "Tokens" : "Usd"}`, amount };
}

/** What a limit is for, as in "today, for heartbeats". */
export function spanOf(name: string, say: Speaker): string {
  if (!/daily|monthly/i.test(name)) return say("in this chat", "本对话");
  const period = /daily/i.test(name) ? say("today", "今天") : say("this month", "本月");
  const holders: Record<string, [string, string]> = {
    agent: ["this agent", "此智能体"],
    heartbeat: ["heartbeats", "心跳"],
    cron: ["cron jobs", "定时任务"],
  };
  const holder = holders[/^[a-z]+/.exec(name)?.[0] ?? ""];
  return holder ? say(`${period}, for ${holder[0]}`, `${holder[1]}${period}`) : period;
}

export function budgetInWords({ name, unit, used, limit, unpricedCalls }: Budget, say: Speaker): string {
  const [spent, most] = [formatAmount(used, unit), `${formatAmount(limit, unit)}${unit === "tokens" ? " tokens" : ""}`];
  const blind =
    unpricedCalls > 0
      ? say(
          ` ${unpricedCalls} calls to a model without a price are not counted.`,
          `有 ${unpricedCalls} 次调用的模型没有价格，未计入。`,
        )
      : "";
  return (
    say(
      `Budget: ${spent} of ${most} used ${spanOf(name, say)}.`,
      `预算：${spanOf(name, say)}已用 ${spent}，上限 ${most}。`,
    ) + blind
  );
}
