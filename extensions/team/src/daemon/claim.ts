import { type Agent, getAgent, outage, timeLeftMs } from "../agents/health.ts";
import { loansFor } from "../agents/loans.ts";
import { route } from "../agents/routing.ts";
import {
  leaveSession,
  moveSession,
  openSession,
  type Session,
  sessionShelves,
  sessions,
  WORKER_PREFIX,
} from "../agents/sessions.ts";
import type { TeamSettings } from "../settings.ts";
import { readShelf, type Transaction } from "../storage/transaction.ts";
import { type Claim, logTask, moveTask, type Route, type Task, tasks } from "../tasks/records.ts";
import { firstSliceMs, grantTime } from "./allowance.ts";
import type { ClaimedTask } from "./ports.ts";

/** Why the agent cannot take this task now, if it cannot. */
export function obstacle(agent: Agent, task: Task, settings: TeamSettings, now: number): string | undefined {
  const { length } = agent.running;
  if (length + 1 > (settings.maxConcurrent ?? Infinity)) return "it runs as many tasks as maxConcurrent allows";
  if (length > 0 && timeLeftMs(agent, settings, now) < firstSliceMs(task, settings))
    return "its running tasks may use up its time budget";
  return outage(agent, settings, now);
}

function noteRoute(tx: Transaction, task: Task, next: Route): void {
  const last = task.route;
  const starts = next.kind === "Spawned" || next.kind === "ReusedIdle";
  if (!starts && last?.kind === next.kind && last.reason === next.reason) return;
  if (starts && last?.kind === "ReusedActive" && last.sessionKey !== next.sessionKey)
    logTask(tx, task, "rebalanced", { from: last.sessionKey, to: next.sessionKey });
  task.route = next;
  logTask(tx, task, "routed", { route: next.kind, reason: next.reason, session: next.sessionKey });
}

/** Takes a queued task for this gateway, or records why it has to wait. */
export async function claim(
  tx: Transaction,
  id: string,
  agentId: string,
  hold: Pick<Claim, "token" | "leaseUntil">,
): Promise<ClaimedTask | "deferred" | "gone"> {
  const { team, now } = tx;
  const task = await tx.get(tasks, id);
  if (task?.state !== "queued" || task.agentId !== agentId) return "gone";
  const settings = team.settings(agentId);
  const agent = await getAgent(tx, agentId);
  const reason = obstacle(agent, task, settings, now);
  if (reason) {
    noteRoute(tx, task, { kind: "DeferredSaturated", reason });
    return "deferred";
  }

  const loans = await loansFor(tx, task);
  // A session keeps its folder and its prompt, so those are part of whose it is.
  const owner = [task.caller.owner, task.cwd, ...loans.map((loan) => loan.id)].join("\n");
  const pool = await readShelf<Session>(team, sessionShelves.pool(team.gateway, agentId));
  const chosen = route(pool, {
    taskId: id,
    owner,
    preferred: task.route?.sessionKey,
    maxSessions: settings.maxSessions,
  });
  if (chosen.kind === "Spawned")
    chosen.sessionKey = team.keys.ofSubagent(agentId, WORKER_PREFIX + team.newId() + team.newId());
  noteRoute(tx, task, chosen);
  if (chosen.sessionKey === undefined) return "deferred";
  if (chosen.kind === "ReusedActive") {
    const busy = await tx.get(sessions, chosen.sessionKey);
    if (busy) busy.backlog = id;
    return "deferred";
  }

  if (chosen.evict) await leaveSession(tx, chosen.evict, "stopped");
  const session = await openSession(tx, { key: chosen.sessionKey, agentId, rootKey: task.caller.rootKey, owner });
  session.taskId = id;
  moveSession(tx, session, "running");
  const allowedMs = grantTime(tx, agent, firstSliceMs(task, settings));
  agent.running.push(id);
  agent.checkedAt ??= now;
  if (agent.openUntil !== undefined) agent.trial = id;
  for (const loan of loans) if (loan.taskId === null) loan.taskId = id;
  if (task.worktree) task.worktree.held = true;
  task.claim = {
    ...{ ...hold, gateway: team.gateway, sessionKey: session.key, startedAt: now, allowedMs },
    ...{ did: [], messagesRead: task.messages?.length, reportsRead: task.reports.length, loans },
  };
  moveTask(tx, task, "running", { attempt: ++task.attempts });
  return task as ClaimedTask;
}
