import { startOf, UsageError } from "../../../../core/lib/index.ts";
import type { Cx, Scope, SessionKeys, UsageFilter } from "../../../../core/sdk.ts";
import { layersOf } from "../settings.ts";
import { readState, writeState } from "../store.ts";

type Lane = NonNullable<UsageFilter["lane"]>;
interface Kind {
  per: "session" | "agent" | "gateway";
  period?: "day" | "month";
  lane?: Lane;
}

/** Background work stops at this share of a limit that people need too. */
export const BACKGROUND_SHARE = 0.8;

/** Each limit, by the name of its setting. */
const LIMITS = {
  tokenBudget: { per: "session" },
  maxBudgetUsd: { per: "session" },
  agentDailyTokens: { per: "agent", period: "day" },
  agentDailyUsd: { per: "agent", period: "day" },
  agentMonthlyTokens: { per: "agent", period: "month" },
  agentMonthlyUsd: { per: "agent", period: "month" },
  heartbeatDailyTokens: { per: "gateway", period: "day", lane: "heartbeat" },
  heartbeatDailyUsd: { per: "gateway", period: "day", lane: "heartbeat" },
  cronDailyTokens: { per: "gateway", period: "day", lane: "cron" },
  cronDailyUsd: { per: "gateway", period: "day", lane: "cron" },
  dailyTokens: { per: "gateway", period: "day" },
  dailyUsd: { per: "gateway", period: "day" },
  monthlyTokens: { per: "gateway", period: "month" },
  monthlyUsd: { per: "gateway", period: "month" },
} satisfies Record<string, Kind>;
type LimitName = keyof typeof LIMITS;
const NAMES = Object.keys(LIMITS) as LimitName[];

export interface Budget {
  name: LimitName;
  /** The session key, `agents/ID` or `gateway`. */
  holder: string;
  unit: "tokens" | "usd";
  since: number;
  used: number;
  limit: number;
  /** Where the scope that asked has to stop: the limit, or less for background work. */
  stopAt: number;
  /** Calls that `used` leaves out, because their model has no price. */
  unpricedCalls: number;
}

export function laneOf(keys: SessionKeys, { origin, rootKey }: Scope): Lane {
  return origin === "cron" || keys.read(rootKey).jobId ? "cron" : origin === "heartbeat" ? "heartbeat" : "foreground";
}

function holderOf({ per }: Kind, scope: Scope): string {
  return per === "session" ? scope.sessionKey : per === "agent" ? `agents/${scope.agentId}` : "gateway";
}

/** Every limit that binds a scope. Each counts all spending, unless it is for heartbeats or cron jobs alone. */
export function budgetsOf(cx: Cx<"db" | "host" | "sessions" | "usage">, own: Scope): Budget[] {
  const { keys } = cx.host;
  const lane = laneOf(keys, own);
  const layers = layersOf(cx, own);
  const isBackground = layers.some(({ scope }) => laneOf(keys, scope) !== "foreground");
  const budgets = new Map<string, Budget>();
  for (const [depth, { scope, settings }] of layers.entries()) {
    for (const name of NAMES) {
      const kind: Kind = LIMITS[name];
      const holder = holderOf(kind, scope);
      if ((kind.lane ?? lane) !== lane || budgets.has(`${holder} ${name}`)) continue;
      // What the owner set in a chat also replaces the default of the same agent's subagents.
      const holders = layers
        .slice(depth)
        .filter((layer) => layer.scope.agentId === scope.agentId)
        .map((layer) => holderOf(kind, layer.scope));
      const limit = Number(holders.map((each) => readState(cx, each, name)).find(Boolean) ?? settings[name]);
      if (!Number.isFinite(limit)) continue;
      const since = kind.period
        ? startOf(kind.period, cx.now(), cx.host.config.timeZone())
        : Number(readState(cx, holder, "since") ?? 0);
      const filter: UsageFilter = { lane: kind.lane, since };
      if (kind.per === "agent") filter.rootAgentId = scope.agentId;
      else if (kind.per === "session" && depth === layers.length - 1) filter.rootKey = holder;
      else if (kind.per === "session")
        filter.under = JSON.stringify(layers.slice(0, depth + 1).map((layer) => layer.scope.sessionKey));
      const totals = [cx.usage.totals(filter)];
      if (kind.per === "gateway") totals.push(cx.usage.elsewhere({ lane: kind.lane, since }));
      const isPeoples = kind.per === "session" ? !keys.read(own.rootKey).jobId : !kind.lane;
      const sum = (key: "costUsd" | "tokens" | "unpricedCalls"): number =>
        totals.reduce((total, each) => total + each[key], 0);
      const unit = name.endsWith("Usd") ? "usd" : "tokens";
      budgets.set(`${holder} ${name}`, {
        name,
        holder,
        unit,
        since,
        limit,
        stopAt: isBackground && isPeoples ? limit * BACKGROUND_SHARE : limit,
        used: sum(unit === "usd" ? "costUsd" : "tokens"),
        unpricedCalls: unit === "usd" ? sum("unpricedCalls") : 0,
      });
    }
  }
  return [...budgets.values()];
}

export const isSpent = ({ used, stopAt }: Budget): boolean => used >= stopAt;

/** For the owner: a scope's budgets, with those for heartbeats and cron jobs alone. */
export function allBudgetsOf(cx: Cx<"db" | "host" | "sessions" | "usage">, scope: Scope): Budget[] {
  const background = (["heartbeat", "cron"] as const).flatMap((origin) => budgetsOf(cx, { ...scope, origin }));
  return [
    ...new Map([...budgetsOf(cx, scope), ...background].map((each) => [`${each.holder} ${each.name}`, each])).values(),
  ];
}

export function formatAmount(amount: number, unit: Budget["unit"]): string {
  return unit === "usd"
    ? `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`
    : Math.round(amount).toLocaleString("en-US");
}

export function describeBudget({ name, unit, used, limit, unpricedCalls }: Budget): string {
  const unpriced = unpricedCalls > 0 ? `; ${unpricedCalls} calls to a model without a price are not counted` : "";
  return `${name}: ${formatAmount(used, unit)} / ${formatAmount(limit, unit)}${unpriced}`;
}

export const isLimit = (name: string): name is LimitName => Object.hasOwn(LIMITS, name);

export const findLimit = (given: string): LimitName | undefined =>
  NAMES.find((each) => each.toLowerCase() === given.toLowerCase().replace(/^guard\.|[_-]/g, ""));

export function limitNamed(given: string): { name: LimitName; per: Kind["per"] } {
  const name = findLimit(given);
  if (!name) throw new UsageError(`There is no limit "${given}". The limits are: ${NAMES.join(", ")}.`);
  return { name, per: LIMITS[name].per };
}

/** Sets a limit over the settings: to an amount such as `5` or `200k`, to `off`, or back to `default`. */
export async function setLimit(cx: Cx<"db" | "journal">, scope: Scope, given: string, amount: string): Promise<string> {
  const { name } = limitNamed(given);
  const [, digits, scale = ""] =
    /^\$?((?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:\.\d+)?)([km]?)$/.exec(amount.toLowerCase()) ?? [];
  if (digits === undefined && amount !== "off" && amount !== "default")
    throw new UsageError(`"${amount}" is not an amount. Give a number such as 5 or 200k, "off", or "default".`);
  const value =
    digits === undefined ? amount : String(Number(digits.replaceAll(",", "")) * ({ k: 1e3, m: 1e6 }[scale] ?? 1));
  await writeState(cx, holderOf(LIMITS[name], scope), name, value === "default" ? undefined : value);
  cx.journal.record(scope, {
    kind: "guard.budget",
    subject: name,
    action: "set",
    data: { summary: value, approver: scope.senderId },
  });
  return `${name} = ${value}`;
}
