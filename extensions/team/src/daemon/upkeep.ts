import { readShelf, transact } from "../storage/transaction.ts";
import { fallBack } from "../tasks/attempts.ts";
import { end } from "../tasks/lifecycle.ts";
import { canFallBack, moveTask, type Task, taskShelves, tasks } from "../tasks/records.ts";
import type { Team } from "../team.ts";

const BATCH = 200;

/** Queues the tasks whose back-off is over. Returns when the next one is due. */
export async function queueDelayed(team: Team): Promise<number> {
  for (;;) {
    const [next] = await team.store.list(taskShelves.delayed, { limit: 1 });
    if (!next || next.rank > team.now()) return next?.rank ?? Infinity;
    await transact(team, async (tx) => {
      const task = await tx.get(tasks, JSON.parse(next.value).id);
      if (task?.state === "delayed") moveTask(tx, task, "queued");
    });
  }
}

/** Hands an unavailable agent's queued tasks to their fallbacks. Returns whether there were any. */
export async function divert(team: Team, agentId: string, reason: string): Promise<boolean> {
  const movable = await readShelf<Task>(team, taskShelves.movableFrom(agentId), { limit: BATCH });
  for (const { id } of movable)
    await transact(team, async (tx) => {
      const task = await tx.get(tasks, id);
      if (task?.state === "queued" && canFallBack(task)) fallBack(tx, task, reason);
    });
  return movable.length > 0;
}

export async function failOverdue(team: Team): Promise<void> {
  const { maxWaitSeconds } = team.settings();
  const upTo = team.now() - maxWaitSeconds * 1000;
  for (const { id } of await readShelf<Task>(team, taskShelves.queued, { upTo, limit: BATCH }))
    await transact(team, async (tx) => {
      const task = await tx.get(tasks, id);
      if (task?.state !== "queued" || task.at > upTo) return;
      const error = `${task.agentId} could not take it within ${maxWaitSeconds} s`;
      if (canFallBack(task)) fallBack(tx, task, error);
      else await end(tx, task, "failed", { error });
    });
  for (const { id } of await readShelf<Task>(team, taskShelves.asking, { upTo, limit: BATCH }))
    await transact(team, async (tx) => {
      const task = await tx.get(tasks, id);
      if (task?.state === "asking" && task.at <= upTo)
        await end(tx, task, "failed", { error: `nobody answered its question: ${task.question}` });
    });
}
