import { type Agent, agents, BREAKERS, blankAgent, outage } from "../agents/health.ts";
import { sweepSessions } from "../agents/sessions.ts";
import { deliver, resend } from "../messages/outbox.ts";
import { read, readShelf, transact } from "../storage/transaction.ts";
import { lanesOf, type Task, taskShelves } from "../tasks/records.ts";
import type { Team } from "../team.ts";
import { checkHealth, ping } from "./checkup.ts";
import { claim, obstacle } from "./claim.ts";
import { leases } from "./leases.ts";
import type { Carrier, ClaimedTask, Runner } from "./ports.ts";
import { type Run, Runs, stopRun } from "./runs.ts";
import { divert, failOverdue, queueDelayed } from "./upkeep.ts";

/** After a fault, and between looks at the worktrees. */
const PAUSE_MS = 2000;
const LOWEST_PROTECTED_PRIORITY = 1;

/** One gateway's daemon. It holds only its own runs in memory; every decision is a transaction on the store. */
export class Scheduler {
  readonly #team: Team;
  readonly #runner: Runner;
  readonly #carrier: Carrier;
  readonly #runs: Runs;
  readonly #chores = new Set<string>();
  #loop?: Promise<void>;
  #rouse?: () => void;
  #kicked = false;
  #stopping = false;
  #beatAt?: number;

  constructor(team: Team, runner: Runner, carrier: Carrier = leases(team)) {
    this.#team = team;
    this.#runner = runner;
    this.#carrier = carrier;
    this.#runs = new Runs(team, runner, () => this.kick());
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
    await this.#runs.interruptAll();
  }

  async #work(): Promise<void> {
    while (!this.#stopping) {
      this.#kicked = false;
      const pauseMs = await this.#tick().catch((error) => {
        this.#runner.fault(error);
        return PAUSE_MS;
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
    await this.#runs.storeOutcomes();
    const beats = this.#beatAt === undefined || Math.abs(team.now() - this.#beatAt) >= beatMs;
    if (beats) await this.#beat();
    const lookAt = await this.#runs.supervise();
    const dueAt = await queueDelayed(team);
    const holders = await readShelf<Task>(team, taskShelves.worktreesAt(team.gateway));
    if (holders.length > 0) this.#chore("worktrees", () => this.#runner.tend(holders));
    const isWaiting = await this.#dispatch(team.settings().maxWorktrees - holders.length);
    await deliver(team, (...news) => this.#runner.wake(...news));
    const runs = this.#runs.all;
    const pollMs = holders.length > 0 ? PAUSE_MS : isWaiting || runs.length > 0 ? this.#carrier.pollMs : Infinity;
    const slices = runs.flatMap(({ dueAt }) => (dueAt > team.now() ? dueAt : []));
    const nextAt = Math.min(dueAt, lookAt, ...slices, (this.#beatAt ?? 0) + beatMs);
    return Math.max(0, Math.min(pollMs, nextAt - team.now()));
  }

  async #beat(): Promise<void> {
    const team = this.#team;
    const restarted = this.#beatAt === undefined;
    await this.#carrier.beat();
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
      if (this.#runs.all.length >= team.settings().slots) {
        if (task.priority > 0 || (await this.#preemptFor(task))) break;
        continue;
      }
      const claimed = await this.#attempt(task);
      if (claimed === "deferred") continue;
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
    const runs = this.#runs.all;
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

  /** Claims the task and runs it, all in the carrier's hold. Returns once it is claimed, or cannot be. */
  async #attempt({ id, agentId }: Task): Promise<ClaimedTask | "deferred" | "gone"> {
    const token = this.#team.newId();
    const { promise, resolve, reject } = Promise.withResolvers<ClaimedTask | "deferred" | "gone">();
    const attempt = async (leaseUntil?: number): Promise<void> => {
      const claimed = await transact(this.#team, (tx) => claim(tx, id, agentId, { token, leaseUntil }));
      const stored = typeof claimed === "string" ? undefined : this.#runs.launch(claimed);
      resolve(claimed);
      await stored;
    };
    this.#carrier.carry(token, (leaseUntil) => attempt(leaseUntil).catch(reject)).catch(reject);
    return promise;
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
