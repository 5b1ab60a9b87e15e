import { DAY_MS } from "../../../../core/lib/index.ts";
import type { Row } from "../storage/store.ts";
import { EXPIRY, ownedBy, readShelf, transact } from "../storage/transaction.ts";
import type { Team } from "../team.ts";
import { finishAttempt } from "./attempts.ts";
import { cancelJob, end } from "./lifecycle.ts";
import { ENDED_JOBS, getTasks, type Job, jobs, openJobsOf, tasks } from "./records.ts";

/** A record that changed since it was listed stays. */
async function remove({ store }: Team, rows: Row[]): Promise<void> {
  const changes = rows.map(({ key, value }) => ({ key, expected: value, next: null }));
  if (changes.length > 0 && !(await store.commit(changes))) for (const change of changes) await store.commit([change]);
}

export async function prune(team: Team): Promise<void> {
  await remove(team, await team.store.list(EXPIRY, { upTo: team.now() }));
  const upTo = team.now() - team.settings().keepDays * DAY_MS;
  for (const { id } of await readShelf<Job>(team, ENDED_JOBS, { upTo, limit: 5000 }))
    await transact(team, async (tx) => {
      const job = await tx.get(jobs, id);
      if (job?.endedAt === undefined) return;
      for (const taskId of job.taskIds) await tx.set(tasks, taskId, undefined);
      await tx.set(jobs, id, undefined);
    });
}

/** Stops a deleted conversation's work and removes its records. Its branches and worktrees stay. */
export async function forget(team: Team, rootKey: string): Promise<void> {
  for (const job of await readShelf<Job>(team, openJobsOf(rootKey)))
    await transact(team, async (tx) => {
      await cancelJob(tx, job.id, "its conversation was deleted");
      for (const task of await getTasks(tx, job.taskIds)) {
        if (task.claim) await finishAttempt(tx, task.id, task.claim.token, { kind: "cancelled" });
        else await end(tx, task, "cancelled", {});
      }
    });
  await remove(team, await team.store.list(ownedBy(rootKey)));
}
