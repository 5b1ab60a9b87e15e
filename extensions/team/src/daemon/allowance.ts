// An attempt is given its time in slices, for as long as it gets on. So several can share one time budget.
import { type Agent, getAgent, spendTime, timeLeftMs } from "../agents/health.ts";
import type { TeamSettings } from "../settings.ts";
import type { Transaction } from "../storage/transaction.ts";
import { type Task, tasks, timeoutMsOf } from "../tasks/records.ts";

/** A caller who names a timeout knows how long the work may be silent. */
export function firstSliceMs(task: Task, settings: TeamSettings): number {
  return Math.min(timeoutMsOf(task, settings), task.timeout ? Infinity : settings.stallSeconds * 1000);
}

export function grantTime(tx: Transaction, agent: Agent, wantedMs: number): number {
  const ms = Math.max(0, Math.min(wantedMs, timeLeftMs(agent, tx.team.settings(agent.id), tx.now)));
  spendTime(agent, tx.now, ms);
  return ms;
}

/** When a slice has run out: the end of the next one, or why there is none. */
export async function extendTime(tx: Transaction, id: string, token: string): Promise<number | "timeout" | "stalled"> {
  const task = await tx.get(tasks, id);
  const claim = task?.claim;
  if (!task || claim?.token !== token) return "timeout";
  const settings = tx.team.settings(task.agentId);
  const ceiling = claim.startedAt + timeoutMsOf(task, settings);
  const patience = (claim.activeAt ?? claim.startedAt) + settings.stallSeconds * 1000;
  if (task.timeout || tx.now >= ceiling) return "timeout";
  if (tx.now >= patience) return "stalled";
  const wantedMs = Math.min(ceiling, patience) - claim.startedAt - claim.allowedMs;
  claim.allowedMs += grantTime(tx, await getAgent(tx, task.agentId), wantedMs);
  return claim.startedAt + claim.allowedMs > tx.now ? claim.startedAt + claim.allowedMs : "timeout";
}
