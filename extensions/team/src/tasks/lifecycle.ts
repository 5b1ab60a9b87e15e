import { returnLoans } from "../agents/loans.ts";
import { notify } from "../messages/outbox.ts";
import type { Transaction } from "../storage/transaction.ts";
import { cache, cacheKeyOf } from "./cache.ts";
import { type Ending, getTasks, hasEnded, type Job, jobs, logTask, moveTask, type Task, tasks } from "./records.ts";
import { describeJob, describeOutcome } from "./reports.ts";

type Outcome = Pick<Task, "result" | "error" | "note">;

/** Starts a task whose dependencies have completed: from the cache, behind an identical task, or in the queue. */
export async function release(tx: Transaction, task: Task): Promise<void> {
  if (!task.cacheable) return moveTask(tx, task, "queued");
  task.cacheKey = await cacheKeyOf(tx, task);
  const entry = await tx.get(cache, task.cacheKey);
  if (entry && "leader" in entry) {
    entry.followers.push(task.id);
    return moveTask(tx, task, "following", { leader: entry.leader });
  }
  if (entry && entry.expiresAt > tx.now)
    return end(tx, task, "completed", { result: entry.result, note: "from the cache" });
  await tx.set(cache, task.cacheKey, { rootKey: task.caller.rootKey, leader: task.id, followers: [] });
  moveTask(tx, task, "queued");
}

/** The one way in which a task ends. All that follows from it, its report too, is in the same commit. */
export async function end(tx: Transaction, task: Task, ending: Ending, outcome: Outcome): Promise<void> {
  if (hasEnded(task)) return;
  Object.assign(task, outcome, { question: undefined });
  moveTask(tx, task, ending, { error: task.error, note: task.note });
  for (const id of [...task.openJobs]) await cancelJob(tx, id, `its parent ${task.id} ended`);
  await returnLoans(tx, task);
  await releaseFollowers(tx, task);
  for (const next of await getTasks(tx, task.dependents)) {
    if (next.state !== "blocked") continue;
    if (ending !== "completed") await end(tx, next, "skipped", { error: `it depends on ${task.id}` });
    else if (--next.unmet === 0) await release(tx, next);
  }

  const job = await tx.get(jobs, task.jobId);
  if (!job) return;
  if (--job.open === 0) await report(tx, job);
  else if (ending === "failed" && job.caller.taskId === undefined)
    await notify(
      tx,
      job.caller.gateway,
      job.caller.wakeKey,
      `${describeOutcome(task)}\nThe rest of ${job.id} goes on.`,
      job.caller.waiter,
    );
}

/** Passes a member's question to whoever gave it the task, and lets it wait. */
export async function ask(tx: Transaction, task: Task, question: string): Promise<void> {
  const { caller } = task;
  task.question = question;
  moveTask(tx, task, "asking");
  const text = `Task ${task.id} (${task.agentId}) waits for an answer: ${question}\nAsk the user if you do not know, then answer with team_task({action: "tell", id: "${task.id}", message}).`;
  const parent = caller.taskId === undefined ? undefined : await tx.get(tasks, caller.taskId);
  if (!parent) return notify(tx, caller.gateway, caller.wakeKey, text, caller.waiter);
  parent.reports.push(text);
  if (parent.state === "waiting") moveTask(tx, parent, "queued");
}

/** A running task is only asked to stop: it keeps its slot until its gateway has aborted the run. */
export async function cancelTask(tx: Transaction, task: Task, reason: string): Promise<void> {
  // A merge that has begun cannot be called back.
  if (task.state === "merging") return;
  if (task.state !== "running") return end(tx, task, "cancelled", { error: reason });
  task.cancelling = true;
  logTask(tx, task, "cancelling", { reason });
}

export async function cancelJob(tx: Transaction, id: string, reason: string): Promise<void> {
  const members = await getTasks(tx, (await tx.get(jobs, id))?.taskIds ?? []);
  // Blocked tasks go first, or their dependencies would mark them as skipped.
  for (const task of members) if (task.state === "blocked") await cancelTask(tx, task, reason);
  for (const task of members) await cancelTask(tx, task, reason);
}

async function releaseFollowers(tx: Transaction, task: Task): Promise<void> {
  const entry = task.cacheKey === undefined ? undefined : await tx.get(cache, task.cacheKey);
  if (task.cacheKey === undefined || !entry || !("leader" in entry) || entry.leader !== task.id) return;
  const expiresAt = tx.now + tx.team.settings().cacheSeconds * 1000;
  const kept = { rootKey: entry.rootKey, result: task.result ?? "", expiresAt };
  await tx.set(cache, task.cacheKey, task.state === "completed" && task.cacheable ? kept : undefined);
  for (const follower of await getTasks(tx, [...new Set(entry.followers)]))
    if (follower.state === "following") await release(tx, follower);
}

async function report(tx: Transaction, job: Job): Promise<void> {
  const { caller } = job;
  job.endedAt = tx.now;
  const members = await getTasks(tx, job.taskIds);
  const text = describeJob(job, members);
  const parent = caller.taskId === undefined ? undefined : await tx.get(tasks, caller.taskId);
  tx.events.push({ kind: "job", subject: job.id, action: "reported", sessionKey: caller.sessionKey });
  if (parent) {
    parent.openJobs = parent.openJobs.filter((id) => id !== job.id);
    parent.reports.push(text);
    if (parent.state === "waiting" && parent.openJobs.length === 0) moveTask(tx, parent, "queued");
  } else await notify(tx, caller.gateway, caller.wakeKey, text, caller.waiter);

  // The main agent's conversation may be another person's, so it hears which tasks failed and nothing of their content.
  const failed = members.filter(({ state }) => state === "failed");
  if (failed.length === 0 || !tx.team.settings().notifyMain || (!parent && caller.mainKey === caller.wakeKey)) return;
  const agents = [...new Set(failed.map(({ agentId }) => agentId))].join(", ");
  const notice = `Work that agent ${caller.agentId} gave to ${agents} failed for good. The owner can see why with /chela team trace ${job.id}`;
  await notify(tx, caller.gateway, caller.mainKey, notice);
}
