import { clipLine } from "../../../../core/lib/index.ts";
import type { ToolLimits, Waiter } from "../../../../core/sdk.ts";
import type { Envelope } from "../messages/envelope.ts";
import type { TeamSettings } from "../settings.ts";
import type { Shelves } from "../storage/store.ts";
import { ownedBy, type Table, type Transaction } from "../storage/transaction.ts";

export type Ending = "completed" | "failed" | "skipped" | "cancelled";
/** `blocked` on dependencies, `delayed` by a back-off, `waiting` on its own children, `following` an identical task, `asking` its caller. */
export type TaskState =
  "blocked" | "queued" | "delayed" | "running" | "waiting" | "following" | "asking" | "merging" | Ending;

export interface Chain {
  id: string;
  /** The agents that passed the work on, the first one first. */
  path: string[];
}

/** It applies only to tasks that the lender's conversation gives to the agent. */
export interface Loan {
  id: string;
  profile?: string;
  /** The folder to copy. */
  skillDir?: string;
  /** For one task. `null` until the next task takes it. */
  taskId?: string | null;
  expiresAt: number;
}

export interface Route {
  kind: "ReusedIdle" | "Spawned" | "ReusedActive" | "DeferredSaturated";
  reason: string;
  sessionKey?: string;
  /** An unused session that is stopped to make room. */
  evict?: string;
}

/** Who asked for the work. */
export interface Caller {
  agentId: string;
  sessionKey: string;
  rootKey: string;
  gateway: string;
  /** Its tasks run on its own gateway only. */
  confined?: boolean;
  /** What bound the turn that asked, and so binds its tasks. */
  tools?: ToolLimits;
  /** The person, or else the conversation, whose cache this is. */
  person: string;
  /** Tasks may share a session only when this is equal. */
  owner: string;
  chain: Chain;
  /** The task that it was itself running. */
  taskId?: string;
  /** The conversation to wake. A program has none, and asks for the result. */
  wakeKey?: string;
  /** The chat of that conversation which asked. */
  waiter?: Waiter;
  /** The main agent's conversation, which hears of failures. */
  mainKey?: string;
}

export interface Claim {
  token: string;
  gateway: string;
  sessionKey: string;
  startedAt: number;
  /** The time that it has been given so far. */
  allowedMs: number;
  /** When it last made a call or got an answer. */
  activeAt?: number;
  /** Not on Redis, where BullMQ holds a lock. */
  leaseUntil?: number;
  /** The attempt's tool calls so far, with their results, for its successor. */
  did: string[];
  wrote?: string[];
  /** How many of the task's messages it has read. */
  messagesRead?: number;
  /** How many of the task's reports were in its prompt. */
  reportsRead: number;
  loans: Loan[];
}

export interface Progress {
  percent?: number;
  currentStep?: string;
  subSteps?: string[];
}

export interface Worktree {
  repo: string;
  /** The branch that it starts from and merges into. */
  base: string;
  branch: string;
  path: string;
  /** It counts against `maxWorktrees`. */
  held?: boolean;
  /** Tasks whose overlap with this one has been reported. */
  overlaps?: string[];
}

/** What must hold before a task counts as done. */
export interface Check {
  command?: string;
  file?: string;
  /** A JSON Schema for the result. */
  schema?: object;
}

export interface Task {
  id: string;
  jobId: string;
  caller: Caller;
  /** Who has it now: the agent that was asked, or the fallback. */
  agentId: string;
  firstAgentId: string;
  fallbackAgent?: string;
  prompt: string;
  request?: Envelope;
  priority: number;
  /** Its place in the queue; lower goes first. */
  rank: number;
  /** The seconds that its caller gave it. Without them, each agent has its own setting. */
  timeout?: number;
  retries: number;
  check?: Check;
  preemptible?: boolean;
  cacheable?: boolean;
  cacheKey?: string;
  worktree?: Worktree;
  /** Its worktree, or an ancestor's. It ties the task to its caller's gateway. */
  cwd?: string;
  dependsOn: string[];
  dependents: string[];
  /** Dependencies that have not completed. */
  unmet: number;
  state: TaskState;
  createdAt: number;
  /** When it entered its state; for `delayed`, when it leaves it. */
  at: number;
  attempts: number;
  /** Failures on the current agent. */
  failures: number;
  interruptions: number;
  /** What earlier attempts did and how they ended. */
  history: string[];
  /** Its own unfinished jobs, and the reports of finished ones. */
  openJobs: string[];
  reports: string[];
  /** What it was told after it was given. */
  messages?: string[];
  question?: string;
  /** Over the attempts that have ended. */
  workedMs?: number;
  tokens?: number;
  costUsd?: number;
  claim?: Claim;
  route?: Route;
  cancelling?: boolean;
  progress?: Progress;
  result?: string;
  error?: string;
  /** How its outcome came about, as in "from the cache". */
  note?: string;
}

/** What one call submitted: a graph, or a single task with the same id. It is reported once, when its last task ends. */
export interface Job {
  id: string;
  caller: Caller;
  taskIds: string[];
  open: number;
  createdAt: number;
  endedAt?: number;
}

/** Its name in its graph, or the start of its prompt. */
export const nameOf = ({ id, jobId, prompt }: Task): string =>
  id.slice(jobId.length + 1) || `"${clipLine(prompt, 40)}"`;

export function hasEnded({ state }: Task): boolean {
  return state === "completed" || state === "failed" || state === "skipped" || state === "cancelled";
}

/** Whatever holds up the first task of a lane holds up all of it, so only first tasks need a look. */
export function lanesOf(agentId: string, gateway: string): { anywhere: string; here: string; newWorktree: string } {
  const ready = `ready:${agentId}`;
  return { anywhere: ready, here: `${ready}:here:${gateway}`, newWorktree: `${ready}:worktree:${gateway}` };
}

export const taskShelves = {
  all: "tasks",
  open: "tasks:open",
  queued: "tasks:queued",
  delayed: "tasks:delayed",
  running: "tasks:running",
  asking: "tasks:asking",
  queuedFor: (agentId: string): string => `queued:${agentId}`,
  movableFrom: (agentId: string): string => `movable:${agentId}`,
  startedBy: (rootKey: string): string => `tasks:of:${rootKey}`,
  worktreesAt: (gateway: string): string => `worktrees:${gateway}`,
};

export const tasks: Table<Task> = {
  name: "task",
  shelves(task) {
    const { agentId, caller, createdAt, at } = task;
    const shelves: Shelves = {
      [taskShelves.all]: createdAt,
      [taskShelves.startedBy(caller.rootKey)]: createdAt,
      [ownedBy(caller.rootKey)]: 0,
    };
    if (!hasEnded(task)) shelves[taskShelves.open] = createdAt;
    if (task.worktree?.held) shelves[taskShelves.worktreesAt(caller.gateway)] = at;
    if (task.state === "delayed") shelves[taskShelves.delayed] = at;
    if (task.claim) shelves[taskShelves.running] = task.claim.startedAt;
    if (task.state === "asking") shelves[taskShelves.asking] = at;
    if (task.state !== "queued") return shelves;
    const lanes = lanesOf(agentId, caller.gateway);
    shelves[
      task.worktree && !task.worktree.held
        ? lanes.newWorktree
        : task.cwd || caller.confined
          ? lanes.here
          : lanes.anywhere
    ] = task.rank;
    shelves[taskShelves.queued] = at;
    shelves[taskShelves.queuedFor(agentId)] = at;
    if (canFallBack(task)) shelves[taskShelves.movableFrom(agentId)] = task.rank;
    return shelves;
  },
};

export const ENDED_JOBS = "jobs:ended";
export const openJobsOf = (rootKey: string): string => `jobs:open:${rootKey}`;

export const jobs: Table<Job> = {
  name: "job",
  shelves: ({ caller: { rootKey }, endedAt, createdAt }) => ({
    [ownedBy(rootKey)]: 0,
    [endedAt === undefined ? openJobsOf(rootKey) : ENDED_JOBS]: endedAt ?? createdAt,
  }),
};

export function timeoutMsOf(task: Task, settings: TeamSettings): number {
  return (task.timeout ?? settings.timeout) * 1000;
}

export function canFallBack({ fallbackAgent, agentId }: Task): boolean {
  return fallbackAgent !== undefined && fallbackAgent !== agentId;
}

export async function getTasks(tx: Transaction, ids: readonly string[]): Promise<Task[]> {
  const found: Task[] = [];
  for (const id of ids) {
    const task = await tx.get(tasks, id);
    if (task) found.push(task);
  }
  return found;
}

export function logTask(tx: Transaction, task: Task, action: string, data?: Record<string, unknown>): void {
  const { id: subject, agentId, caller } = task;
  tx.events.push({ kind: "task", subject, action, sessionKey: caller.sessionKey, data: { agentId, ...data } });
}

export function moveTask(tx: Transaction, task: Task, state: TaskState, data?: Record<string, unknown>): void {
  task.state = state;
  task.at = tx.now;
  logTask(tx, task, state, data);
}
