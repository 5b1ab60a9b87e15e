import { DAY_MS } from "../../../../core/lib/index.ts";
import type { TeamSettings } from "../settings.ts";
import type { Shelves } from "../storage/store.ts";
import type { Table, Transaction } from "../storage/transaction.ts";

const KEPT_SAMPLES = 20;
/** Fewer calls say too little to set an agent aside; the breaker answers to those. */
export const ENOUGH_SAMPLES = 5;

export type Health = "unknown" | "healthy" | "degraded" | "unhealthy";

export interface Sample {
  at: number;
  ok: boolean;
  firstByteMs?: number;
}

/** What all gateways know of one agent. Every claim changes it, which makes its quotas hold across them. */
export interface Agent {
  id: string;
  running: string[];
  health: Health;
  checkedAt?: number;
  samples: Sample[];
  failuresInARow: number;
  /** Set while the breaker is open: when a trial may start. */
  openUntil?: number;
  /** The task that is the trial. */
  trial?: string;
  /** A ping is under way until then. */
  pingUntil?: number;
  /** A ping has failed to close the breaker, so the next trial waits for real work. */
  pinged?: boolean;
  /** Time used on that day. A running attempt counts with all that it may take. */
  day: number;
  spentMs: number;
}

export const BREAKERS = "breakers";

export const agents: Table<Agent> = {
  name: "agent",
  shelves: ({ openUntil, pinged }): Shelves => (openUntil === undefined || pinged ? {} : { [BREAKERS]: openUntil }),
};

export function blankAgent(id: string): Agent {
  return { id, running: [], health: "unknown", samples: [], failuresInARow: 0, day: 0, spentMs: 0 };
}

export async function getAgent(tx: Transaction, id: string): Promise<Agent> {
  return (await tx.get(agents, id)) ?? tx.set(agents, id, blankAgent(id));
}

export function grade(samples: readonly Sample[], settings: TeamSettings): Health {
  const rate = samples.filter(({ ok }) => ok).length / samples.length;
  if (rate < settings.unhealthyRate) return "unhealthy";
  const delays = samples.flatMap(({ firstByteMs }) => firstByteMs ?? []).sort((a, b) => a - b);
  const medianMs = delays[delays.length >> 1] ?? 0;
  const reliable = rate > settings.healthyRate || rate === 1;
  return reliable && medianMs < settings.healthyFirstByteSeconds * 1000 ? "healthy" : "degraded";
}

export function setHealth(tx: Transaction, agent: Agent, health: Health): void {
  if (agent.health !== health) tx.events.push({ kind: "health", subject: agent.id, action: health });
  Object.assign(agent, { health, checkedAt: tx.now });
}

/** Counts an attempt or a ping, and opens or closes the breaker. */
export function noteOutcome(tx: Transaction, agent: Agent, ok: boolean): void {
  const { breakerFailures, breakerSeconds } = tx.team.settings(agent.id);
  const { openUntil } = agent;
  agent.samples = [...agent.samples, { at: tx.now, ok }].slice(-KEPT_SAMPLES);
  // An attempt that began before the breaker opened is not its trial.
  if (openUntil !== undefined && tx.now < openUntil) return;
  agent.failuresInARow = ok ? 0 : agent.failuresInARow + 1;
  if (ok && openUntil !== undefined) {
    Object.assign(agent, { openUntil: undefined, pinged: undefined, samples: agent.samples.slice(-1) });
    tx.events.push({ kind: "breaker", subject: agent.id, action: "closed" });
    if (agent.health === "unhealthy") setHealth(tx, agent, "degraded");
  } else if (agent.failuresInARow >= breakerFailures) {
    agent.openUntil = tx.now + breakerSeconds * 1000;
    tx.events.push({ kind: "breaker", subject: agent.id, action: "opened", data: { failures: agent.failuresInARow } });
  }
}

export function spendTime(agent: Agent, at: number, ms: number): void {
  const day = Math.floor(at / DAY_MS);
  if (day > agent.day) Object.assign(agent, { day, spentMs: 0 });
  if (day === agent.day) agent.spentMs += ms;
}

export function timeLeftMs(agent: Agent, { timeBudget = Infinity }: TeamSettings, now: number): number {
  return timeBudget * 1000 - (Math.floor(now / DAY_MS) === agent.day ? agent.spentMs : 0);
}

/** Why an agent's work should go to its fallback, if it should. */
export function outage(agent: Agent, settings: TeamSettings, now: number): string | undefined {
  if (agent.openUntil !== undefined) {
    if (now < agent.openUntil || agent.trial !== undefined || now < (agent.pingUntil ?? 0))
      return "its breaker is open";
  } else if (agent.health === "unhealthy") return "it is unhealthy";
  return agent.running.length === 0 && timeLeftMs(agent, settings, now) <= 0 ? "its time budget is spent" : undefined;
}
