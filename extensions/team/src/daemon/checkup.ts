import { type Agent, ENOUGH_SAMPLES, getAgent, grade, noteOutcome, setHealth } from "../agents/health.ts";
import { transact } from "../storage/transaction.ts";
import type { Team } from "../team.ts";
import type { Runner } from "./ports.ts";

/**
 * Judges an agent by its traffic when a check is due, and returns whether only a ping can tell.
 * `waitingSince` is the age of its oldest queued task.
 */
export async function checkHealth(team: Team, runner: Runner, known: Agent, waitingSince?: number): Promise<boolean> {
  const settings = team.settings(known.id);
  const since = team.now() - settings.healthSeconds * 1000;
  if (known.checkedAt === undefined || known.checkedAt > since) return false;
  return transact(team, async (tx) => {
    const agent = await getAgent(tx, known.id);
    if (agent.checkedAt !== known.checkedAt) return false;
    const samples = [...agent.samples, ...runner.traffic(agent.id)].filter(({ at }) => at > since);
    const health = grade(samples, settings);
    const telling = samples.length >= (health === "unhealthy" ? ENOUGH_SAMPLES : 1);
    setHealth(tx, agent, telling ? health : agent.health);
    if (telling || waitingSince === undefined || agent.openUntil !== undefined || agent.running.length > 0)
      return false;
    // Work that is about to start will tell more than a ping.
    return agent.health === "unhealthy" || waitingSince <= since;
  });
}

/** Pings an agent, unless a trial or another gateway's ping is under way. Returns whether it did. */
export async function ping(team: Team, runner: Runner, agentId: string): Promise<boolean> {
  const settings = team.settings(agentId);
  const timeoutMs = settings.pingSeconds * 1000;
  const mine = await transact(team, async (tx) => {
    const agent = await getAgent(tx, agentId);
    if (agent.trial !== undefined || (agent.pingUntil ?? 0) > tx.now) return false;
    agent.pingUntil = tx.now + 2 * timeoutMs;
    return true;
  });
  if (!mine) return false;
  const sample = await runner.ping(agentId, timeoutMs);
  await transact(team, async (tx) => {
    const agent = await getAgent(tx, agentId);
    tx.events.push({ kind: "ping", subject: agentId, action: sample.ok ? "answered" : "failed" });
    Object.assign(agent, { pingUntil: undefined, pinged: agent.openUntil === undefined ? undefined : true });
    noteOutcome(tx, agent, sample.ok);
    setHealth(tx, agent, grade([{ ...sample, at: tx.now }], settings));
  });
  return true;
}
