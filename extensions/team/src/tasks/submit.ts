import { blake3, UsageError } from "../../../../core/lib/index.ts";
import type { Envelope } from "../messages/envelope.ts";
import { type Transaction, transact } from "../storage/transaction.ts";
import type { Team } from "../team.ts";
import { checkGraph } from "./graph.ts";
import { release } from "./lifecycle.ts";
import { type Caller, type Check, hasEnded, type Job, jobs, logTask, type Task, tasks } from "./records.ts";

export const MAX_GRAPH_TASKS = 500;
const NORMAL_PRIORITY = 2;
/** Puts critical tasks before any other, however long that has waited. */
const CRITICAL_LEAD_MS = 1e12;
/** Under a millisecond in all, so that the length of a task's path only breaks ties. */
const LEAD_PER_STEP_MS = 1 / 1024;

export interface TaskSpec {
  /** Its name within a graph. A task that is submitted alone needs none. */
  id?: string;
  agentId: string;
  prompt: string;
  dependsOn?: string[];
  priority?: number;
  /** Seconds. */
  timeout?: number;
  retries?: number;
  check?: Check;
  fallbackAgent?: string;
  preemptible?: boolean;
  cacheable?: boolean;
  request?: Envelope;
  /** Asks for a worktree, which will be `folder/ID`. */
  worktree?: { repo: string; base: string; folder: string };
}

/** A name for a branch and a folder. The digest keeps apart ids that differ only in case or punctuation. */
function slugOf(id: string): string {
  const plain = id.replace(".", "-");
  return /^[a-z0-9_-]+$/.test(plain) ? plain : `${plain.replace(/[^\w-]+/g, "-")}-${blake3(id).slice(0, 6)}`;
}

function build(tx: Transaction, job: Job, spec: TaskSpec, height: number, parent?: Task): Task {
  const id = spec.id === undefined ? job.id : `${job.id}.${spec.id}`;
  const settings = tx.team.settings(spec.agentId);
  const priority = spec.priority ?? parent?.priority ?? NORMAL_PRIORITY;
  // Waiting `ageingSeconds` is worth one level, so a rank never has to change.
  const delayMs = priority === 0 ? -CRITICAL_LEAD_MS : priority * settings.ageingSeconds * 1000;
  const dependsOn = [...new Set(spec.dependsOn)].map((name) => `${job.id}.${name}`);
  // Descendants share their ancestor's worktree. Waiting for one of their own could wait for ever.
  const place = parent?.cwd ? undefined : spec.worktree;
  const slug = slugOf(id);
  const worktree = place && {
    repo: place.repo,
    base: place.base,
    branch: `chela/${slug}`,
    path: `${place.folder}/${slug}`,
  };
  const { agentId, fallbackAgent, prompt, request, preemptible } = spec;
  return {
    ...{ id, jobId: job.id, caller: job.caller, agentId, firstAgentId: agentId, fallbackAgent, prompt, request },
    ...{ priority, rank: tx.now + delayMs - height * LEAD_PER_STEP_MS, preemptible },
    timeout: spec.timeout,
    check: spec.check,
    retries: spec.retries ?? settings.retries,
    cacheable: spec.cacheable && !spec.worktree && !parent?.cwd,
    worktree,
    cwd: worktree?.path ?? parent?.cwd,
    ...{ dependsOn, dependents: [], unmet: dependsOn.length, state: "blocked", createdAt: tx.now, at: tx.now },
    ...{ attempts: 0, failures: 0, interruptions: 0, history: [], openJobs: [], reports: [] },
  };
}

/** Stores all of the tasks or none. Once this returns, each of them will end and be reported. */
export async function submit(team: Team, caller: Caller, specs: readonly TaskSpec[]): Promise<Job> {
  if (specs.length === 0 || specs.length > MAX_GRAPH_TASKS)
    throw new UsageError(`A graph has 1 to ${MAX_GRAPH_TASKS} tasks, not ${specs.length}.`);
  const heights = checkGraph(specs.map(({ id = "", dependsOn }) => ({ id, dependsOn })));
  return transact(team, async (tx) => {
    const parent = caller.taskId === undefined ? undefined : await tx.get(tasks, caller.taskId);
    if (parent && (hasEnded(parent) || parent.cancelling)) throw new UsageError(`Your task ${parent.id} has ended.`);
    let id: string;
    do id = `${specs[0]?.id === undefined ? "t" : "g"}-${team.newId()}`;
    while (await tx.get(jobs, id));
    const job: Job = { id, caller, taskIds: [], open: specs.length, createdAt: tx.now };
    await tx.set(jobs, id, job);
    parent?.openJobs.push(id);

    const built = specs.map((spec) => build(tx, job, spec, heights.get(spec.id ?? "") ?? 0, parent));
    const byId = new Map(built.map((task) => [task.id, task]));
    for (const task of built) {
      job.taskIds.push(task.id);
      for (const need of task.dependsOn) byId.get(need)?.dependents.push(task.id);
      await tx.set(tasks, task.id, task);
      logTask(tx, task, "accepted", { from: caller.agentId, priority: task.priority, chain: caller.chain.id });
    }
    for (const task of built) if (task.dependsOn.length === 0) await release(tx, task);
    return job;
  });
}
