import { UsageError } from "../../../../core/lib/index.ts";
import { read, readShelf, transact } from "../storage/transaction.ts";
import type { Team } from "../team.ts";
import { cancelJob, cancelTask, release } from "./lifecycle.ts";
import { getTasks, hasEnded, jobs, moveTask, type Task, taskShelves, tasks } from "./records.ts";

const LISTED = 100;

/** A task, or the tasks of a graph. With a `rootKey`, another conversation's work does not exist. */
export async function findTasks(team: Team, id: string, rootKey?: string): Promise<Task[]> {
  const ids = (await read(team, jobs, id))?.taskIds ?? [id];
  const found = (await Promise.all(ids.map((each) => read(team, tasks, each)))).filter((task) => task !== undefined);
  if (found.length === 0 || (rootKey !== undefined && found[0]?.caller.rootKey !== rootKey))
    throw new UsageError(`There is no task or graph "${id}"${rootKey ? " in this conversation" : ""}.`);
  return found;
}

/** Unfinished tasks first, then the latest others. */
export async function listTasks(team: Team, rootKey?: string): Promise<Task[]> {
  const latest = { limit: LISTED, highestFirst: true };
  const shelves = [taskShelves.running, taskShelves.open, rootKey ? taskShelves.startedBy(rootKey) : taskShelves.all];
  const found = (await Promise.all(shelves.map((shelf) => readShelf<Task>(team, shelf, latest)))).flat();
  return [...new Map(found.map((task) => [task.id, task])).values()]
    .filter(({ caller }) => rootKey === undefined || caller.rootKey === rootKey)
    .sort((a, b) => Number(hasEnded(a)) - Number(hasEnded(b)) || b.createdAt - a.createdAt || (a.id < b.id ? -1 : 1))
    .slice(0, LISTED);
}

export function cancel(team: Team, id: string): Promise<void> {
  return transact(team, async (tx) => {
    const task = await tx.get(tasks, id);
    await (task ? cancelTask(tx, task, "on request") : cancelJob(tx, id, "on request"));
  });
}

/** Runs again what did not complete in an ended task or graph. Returns how many tasks that is. */
export function resume(team: Team, id: string): Promise<number> {
  return transact(team, async (tx) => {
    const job = await tx.get(jobs, (await tx.get(tasks, id))?.jobId ?? id);
    if (!job) throw new UsageError(`There is no task or graph "${id}".`);
    if (job.open > 0) throw new UsageError(`${job.id} has not ended. Wait for it, or cancel it first.`);
    const again = (await getTasks(tx, job.taskIds)).filter(({ state }) => state !== "completed");
    if (again.length === 0) throw new UsageError(`All of ${job.id} completed, so there is nothing to resume.`);
    const parent = job.caller.taskId === undefined ? undefined : await tx.get(tasks, job.caller.taskId);
    if (parent && !hasEnded(parent)) parent.openJobs.push(job.id);
    else job.caller.taskId = undefined;
    Object.assign(job, { open: again.length, endedAt: undefined });

    const ids = new Set(again.map((task) => task.id));
    for (const task of again) {
      if (task.result && task.error) task.history.push(`An earlier attempt finished, but ${task.error}`);
      Object.assign(task, {
        result: undefined,
        error: undefined,
        note: undefined,
        cancelling: undefined,
        progress: undefined,
      });
      Object.assign(task, { agentId: task.firstAgentId, failures: 0, interruptions: 0, route: undefined });
      task.unmet = task.dependsOn.filter((need) => ids.has(need)).length;
      moveTask(tx, task, "blocked", { reason: "resumed" });
    }
    for (const task of again.filter(({ unmet }) => unmet === 0)) await release(tx, task);
    return again.length;
  });
}
