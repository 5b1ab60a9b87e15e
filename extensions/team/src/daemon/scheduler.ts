import { messageOf } from "../../../../core/lib/index.ts";
import { type Agent, agents, BREAKERS, blankAgent, outage } from "../agents/health.ts";
import { sweepSessions } from "../agents/sessions.ts";
import { deliver, resend } from "../messages/outbox.ts";
import { read, readShelf, transact } from "../storage/transaction.ts";
import { type AttemptOutcome, finishAttempt } from "../tasks/attempts.ts";
import { lanesOf, type Task, taskShelves, tasks } from "../tasks/records.ts";
import type { Team } from "../team.ts";
import { checkHealth, ping } from "./checkup.ts";
import { claim, obstacle } from "./claim.ts";
import type { ClaimedTask, Runner } from "./ports.ts";
import { divert, failOverdue, queueDelayed, reconcile } from "./upkeep.ts";

/** How soon a busy gateway sees what another process changed. An idle one looks once a heartbeat. */
const BUSY_POLL_MS = 2000;
const LOWEST_PROTECTED_PRIORITY = 1;

type StopReason = "timeout" | "preempted" | "interrupted" | "cancelled";

interface Run {
  task: ClaimedTask;
  controller: AbortController;
  stopped: Promise<void>;
  /** Kept until it is stored, so that a store that is down loses no result. */
  outcome?: AttemptOutcome;
}

/** One gateway's daemon. It holds only its own runs in memory; every decision is a transaction on the store. */
export class Scheduler {
  readonly #team: Team;
  readonly #runner: Runner;
  readonly #runs = new Map<string, Run>();
  readonly #chores = new Set<string>();
  #loop?: Promise<void>;
  #rouse?: () => void;
  #kicked = false;
  #stopping = false;
  #beatAt?: number;

  constructor(team: Team, runner: Runner) {
    this.#team = team;
    this.#runner = runner;
  }

  /** Runs start from this loop, never from a caller of `kick`: the host refuses work that a finished tool call began. */
  start(): void {
    this.#loop ??= this.#work();
  }

  /** Says that the store has changed. */
  kick(): void {
    this.#kicked = true;
    this.#rouse?.();
  }

  /** Aborts this gateway's runs and queues their tasks again. */
  async stop(): Promise<void> {
    this.#stopping = true;
    this.kick();
    await this.#loop;
    for (const run of this.#runs.values()) stopRun(run, "interrupted");
    await Promise.all(Array.from(this.#runs.values(), (run) => run.stopped));
    await this.#storeOutcomes();
  }

  async #work(): Promise<void> {
    while (!this.#stopping) {
      this.#kicked = false;
      const pauseMs = await this.#tick().catch((error) => {
        this.#runner.fault(error);
        return BUSY_POLL_MS;
      });
      if (this.#kicked) continue;
      const { promise, resolve } = Promise.withResolvers<void>();
      this.#rouse = resolve;
      const callOff = this.#runner.after(pauseMs, resolve);
      await promise;
      callOff();
    }
  }

  /** Returns how long it may sleep. */
  async #tick(): Promise<number> {
    const team = this.#team;
    const beatMs = team.settings().heartbeatSeconds * 1000;
    await this.#storeOutcomes();
    const beats = this.#beatAt === undefined || Math.abs(team.now() - this.#beatAt) >= beatMs;
    if (beats) await this.#beat();
    await this.#stopUnwanted();
    const dueAt = await queueDelayed(team);
    const holders = await readShelf<Task>(team, taskShelves.worktreesAt(team.gateway));
    if (holders.length > 0) this.#chore("worktrees", () => this.#runner.tend(holders));
    const isWaiting = await this.#dispatch(team.settings().maxWorktrees - holders.length);
    await deliver(team, (...news) => this.#runner.wake(...news));
    const pollMs = isWaiting || this.#runs.size > 0 || holders.length > 0 ? BUSY_POLL_MS : Infinity;
    return Math.max(0, Math.min(pollMs, dueAt - team.now(), (this.#beatAt ?? 0) + beatMs - team.now()));
  }

  async #beat(): Promise<void> {
    const team = this.#team;
    const restarted = this.#beatAt === undefined;
    await reconcile(team, (token) => this.#runs.has(token));
    if (restarted) await resend(team);
    this.#beatAt = team.now();
    await sweepSessions(team, restarted);
    await failOverdue(team);
    const here = this.#runner.agents();
    const broken = await readShelf<Agent>(team, BREAKERS, { upTo: team.now() });
    for (const id of here) {
      const [oldest] = await team.store.list(taskShelves.queuedFor(id), { limit: 1 });
      const agent = await read(team, agents, id);
      // An idle agent with no traffic keeps its last grade, and nothing is written.
      const isUsed = agent && (oldest || agent.samples.some(({ at }) => at > (agent.checkedAt ?? 0)));
      const needsPing = isUsed && (await checkHealth(team, this.#runner, agent, oldest?.rank));
      if (needsPing || (!oldest && broken.some((each) => each.id === id))) this.#ping(id);
    }
  }

  async #storeOutcomes(): Promise<void> {
    for (const [token, { task, outcome }] of this.#runs) {
      if (!outcome) continue;
      await transact(this.#team, (tx) => finishAttempt(tx, task.id, token, outcome));
      this.#runs.delete(token);
    }
  }

  async #stopUnwanted(): Promise<void> {
    for (const [token, run] of this.#runs) {
      const task = await read(this.#team, tasks, run.task.id);
      if (task?.claim?.token !== token || task.cancelling) stopRun(run, "cancelled");
    }
  }

  /** Starts the best of the lanes' first tasks until the slots are full. Returns whether work is left waiting. */
  async #dispatch(freeWorktrees: number): Promise<boolean> {
    const team = this.#team;
    const heads = new Map<string, { rank: number; value: string }>();
    const look = async (lane: string): Promise<void> => {
      const [row] = await team.store.list(lane, { limit: 1 });
      if (row) heads.set(lane, row);
      else heads.delete(lane);
    };
    if ((await team.store.list(taskShelves.queued, { limit: 1 })).length === 0) return false;
    for (const agentId of this.#runner.agents()) {
      const [oldest] = await team.store.list(taskShelves.queuedFor(agentId), { limit: 1 });
      if (!oldest) continue;
      await this.#divertIfDown(agentId, oldest.rank);
      for (const lane of Object.values(lanesOf(agentId, team.gateway))) await look(lane);
    }

    let worktrees = freeWorktrees;
    while (heads.size > 0 && !this.#stopping) {
      const [lane, row] = [...heads].reduce((best, next) => (next[1].rank < best[1].rank ? next : best));
      const task: Task = JSON.parse(row.value);
      const needsWorktree = task.worktree !== undefined && !task.worktree.held;
      heads.delete(lane);
      if (needsWorktree && worktrees <= 0) continue;
      if (this.#runs.size >= team.settings().slots) {
        if (task.priority > 0 || (await this.#preemptFor(task))) break;
        continue;
      }
      const claimed = await transact(team, (tx) => claim(tx, task.id, task.agentId));
      if (claimed === "deferred") continue;
      if (claimed !== "gone") this.#launch(claimed);
      if (claimed !== "gone" && needsWorktree) worktrees--;
      await look(lane);
    }
    return true;
  }

  async #divertIfDown(agentId: string, waitingSince: number): Promise<void> {
    const team = this.#team;
    const agent = await read(team, agents, agentId);
    const reason = agent && outage(agent, team.settings(agentId), team.now());
    if (!reason) return;
    // Diverted work never waits for a heartbeat, so an unhealthy agent gets its chance to recover here.
    if (await checkHealth(team, this.#runner, agent, waitingSince)) this.#ping(agentId);
    if (await divert(team, agentId, reason)) this.kick();
  }

  /** Returns whether a slot is being freed. */
  async #preemptFor(critical: Task): Promise<boolean> {
    const team = this.#team;
    const runs = [...this.#runs.values()];
    if (runs.some((run) => run.outcome || run.controller.signal.aborted)) return true;
    const agent = (await read(team, agents, critical.agentId)) ?? blankAgent(critical.agentId);
    const settings = team.settings(agent.id);
    const makesRoom = ({ task }: Run): boolean => {
      const running = agent.running.filter((id) => id !== task.id);
      const inPool = runs.filter((run) => run.task !== task && run.task.agentId === agent.id).length;
      return inPool < settings.maxSessions && !obstacle({ ...agent, running }, critical, settings, team.now());
    };
    const [victim] = runs
      .filter((run) => run.task.preemptible && run.task.priority > LOWEST_PROTECTED_PRIORITY && makesRoom(run))
      .sort((a, b) => b.task.priority - a.task.priority || b.task.claim.startedAt - a.task.claim.startedAt);
    if (victim) stopRun(victim, "preempted");
    return victim !== undefined;
  }

  #launch(task: ClaimedTask): void {
    const controller = new AbortController();
    const { signal } = controller;
    const callOff = this.#runner.after(task.claim.allowedMs, () => stopRun(run, "timeout"));
    const stopped = this.#runner
      .run(task, signal)
      .catch((error): AttemptOutcome => ({ kind: "failed", error: messageOf(error) }))
      .then((outcome) => {
        callOff();
        run.outcome = signal.aborted && outcome.kind !== "done" ? { kind: signal.reason as StopReason } : outcome;
        this.kick();
      });
    const run: Run = { task, controller, stopped };
    this.#runs.set(task.claim.token, run);
  }

  #ping(agentId: string): void {
    this.#chore(`ping:${agentId}`, () => ping(this.#team, this.#runner, agentId));
  }

  /** Slow work that runs beside the loop, once at a time for each name. It returns whether it changed the store. */
  #chore(name: string, work: () => Promise<boolean>): void {
    if (this.#chores.has(name)) return;
    this.#chores.add(name);
    work()
      .finally(() => this.#chores.delete(name))
      .then(
        (changed) => changed && this.kick(),
        (error) => this.#runner.fault(error),
      );
  }
}

function stopRun({ controller }: Run, reason: StopReason): void {
  controller.abort(reason);
}
