import { type TArray, type TNumber, type TOptional, type TString, Type } from "@sinclair/typebox";
import { type Cx, defineSettings, enabled, oneOf, type Scope, type SettingsOf } from "../../../core/sdk.ts";
import { DEFAULT_THRESHOLDS } from "./risk/thresholds.ts";

const threshold = (value: number, description: string): TNumber =>
  Type.Number({ default: value, minimum: 0, maximum: 1.01, tighter: "lower", description });

const patterns = (description: string, tighter?: "more"): TArray<TString> =>
  Type.Array(Type.String({ pattern: "^[^()\\s]+(\\(.*\\))?$" }), {
    default: [],
    description,
    ...(tighter && { tighter }),
  });

const limit = (description: string, gatewayWide = false): TOptional<TNumber> =>
  Type.Optional(Type.Number({ minimum: 0, description, tighter: "lower", ...(gatewayWide && { gatewayWide }) }));

export const guardSettings = defineSettings("guard", {
  enabled,
  observeOnly: Type.Boolean({
    default: false,
    tighter: [true, false],
    description: "Record what would be stopped, and stop nothing: no score, mode, rule or budget.",
  }),
  mode: oneOf(["auto", "plan"], {
    default: "auto",
    tighter: ["auto", "plan"],
    description: "`plan` allows only reading, read-only shell commands included.",
  }),
  reviewAt: threshold(DEFAULT_THRESHOLDS.reviewAt, "From this score a call runs and is recorded for review."),
  confirmAt: threshold(DEFAULT_THRESHOLDS.confirmAt, "From this score the owner is asked."),
  blockAt: threshold(DEFAULT_THRESHOLDS.blockAt, "From this score a call is refused. 1.01 always asks instead."),
  bulkLimit: Type.Integer({
    default: 25,
    minimum: 1,
    tighter: "lower",
    description: "The owner is asked when one run's small deletes, or its sends, pass this many.",
  }),
  approvalSeconds: Type.Integer({
    default: 120,
    minimum: 1,
    maximum: 600,
    description: "How long an approval prompt waits before the call is held for `/chela allow`.",
  }),
  allowedTools: Type.Optional(
    Type.Array(Type.String(), {
      tighter: "fewer",
      description: "When set, only these tools run. Patterns as in `read`, `gmail_*` or `exec(git *)`.",
    }),
  ),
  disallowedTools: patterns("Tools and command patterns that never run.", "more"),
  allow: patterns("Patterns that run whatever they score, as in `exec(npm publish*)`."),
  confirm: patterns("Patterns that always ask the owner.", "more"),
  block: patterns("Patterns that are always refused.", "more"),
  promptDefence: Type.Boolean({
    default: true,
    tighter: [false, true],
    description: "Add the baseline to the system prompt, and mark hidden text and orders in what the agent reads.",
  }),
  tokenBudget: limit("Tokens for one session and its subagents."),
  maxBudgetUsd: limit("Dollars for one session and its subagents."),
  agentDailyTokens: limit("Tokens a day for each agent."),
  agentDailyUsd: limit("Dollars a day for each agent."),
  agentMonthlyTokens: limit("Tokens a month for each agent."),
  agentMonthlyUsd: limit("Dollars a month for each agent."),
  dailyTokens: limit("Tokens a day for all agents together.", true),
  dailyUsd: limit("Dollars a day for all agents together.", true),
  monthlyTokens: limit("Tokens a month for all agents together.", true),
  monthlyUsd: limit("Dollars a month for all agents together.", true),
  heartbeatDailyTokens: limit("Tokens a day for heartbeats, within `dailyTokens`.", true),
  heartbeatDailyUsd: limit("Dollars a day for heartbeats, within `dailyUsd`.", true),
  cronDailyTokens: limit("Tokens a day for cron jobs, within `dailyTokens`.", true),
  cronDailyUsd: limit("Dollars a day for cron jobs, within `dailyUsd`.", true),
});

export type GuardSettings = SettingsOf<typeof guardSettings>;

export interface Layer {
  scope: Scope;
  settings: GuardSettings;
}

/** A session and each of its ancestors, nearest first. A subagent is bound by all of them. */
export function layersOf(cx: Cx<"sessions">, own: Scope): Layer[] {
  const ancestors = cx.sessions.lineage(own.sessionKey).slice(1);
  return [own, ...ancestors.map((key) => cx.sessions.get(key))].map((scope) => ({
    scope,
    settings: cx.settings.get(guardSettings, scope),
  }));
}

export function onlyObserves(cx: Cx<"sessions">, scope: Scope): boolean {
  return layersOf(cx, scope).every(({ settings }) => settings.observeOnly);
}
