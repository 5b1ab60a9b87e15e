import { setTimeout as sleep } from "node:timers/promises";
import { Queue, type QueueOptions, Worker, type WorkerOptions } from "bullmq";
import { Redis } from "ioredis";
import type { RedisPlace } from "../../../../core/sdk.ts";
import type { Runner } from "../daemon/ports.ts";
import { dueAt } from "../messages/outbox.ts";
import type { Change } from "../storage/store.ts";
import { transact } from "../storage/transaction.ts";
import { finishAttempt } from "../tasks/attempts.ts";
import { taskShelves } from "../tasks/records.ts";
import type { Team } from "../team.ts";
import { checkIn, otherGateways } from "./members.ts";

const CLOSE_PATIENCE_MS = 2000;
/** The scheduler limits the attempts, so BullMQ must not. */
const CONCURRENCY = 10_000;

/**
 * BullMQ's part. Each gateway has a queue, which gets a `look` job when there is work for it, and holds a locked
 * `attempt` job for each of its runs. The others watch it for stalls. What runs next is for the scheduler alone to say,
 * and as it also polls and keeps leases, a lost job costs time and never a task.
 */
export class Courier {
  /** The given runner, with a lock held during each attempt. */
  readonly runner: Runner;
  readonly #team: Team;
  readonly #kick: () => void;
  readonly #connection: Redis;
  readonly #queueOptions: QueueOptions;
  readonly #workerOptions: WorkerOptions;
  readonly #own: { queue: Queue; worker: Worker };
  readonly #peers = new Map<string, { agents: string[]; queue: Queue; worker: Worker }>();
  readonly #attempts = new Map<string, Promise<unknown>>();
  readonly #timer: NodeJS.Timeout;
  #stopped = false;
  /** An outage is left to the store to report, which meets it within a heartbeat. */
  readonly #fault = (error: unknown): void => {
    if (this.#connection.status === "ready") this.runner.fault(error);
  };

  constructor({ url, prefix }: RedisPlace, team: Team, runner: Runner, kick: () => void) {
    this.#team = team;
    this.#kick = kick;
    const beatMs = Math.ceil(team.settings().heartbeatSeconds * 1000);
    // BullMQ needs a connection that waits for Redis, where the store's must refuse.
    this.#connection = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => 1000 }).on(
      "error",
      this.#fault,
    );
    const shared = { connection: this.#connection, prefix: `${prefix}:bull` };
    this.#queueOptions = {
      ...shared,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    };
    this.#workerOptions = {
      ...shared,
      lockDuration: beatMs,
      stalledInterval: Math.ceil(beatMs / 2),
      runRetryDelay: 1000,
    };
    const worker = new Worker(
      team.gateway,
      async ({ name, data }) => void (name === "look" ? kick() : await this.#attempts.get(data.token)),
      { ...this.#workerOptions, concurrency: CONCURRENCY },
    );
    this.#own = { queue: this.#queueOf(team.gateway), worker: worker.on("error", this.#fault) };
    this.runner = {
      ...runner,
      run: (task, signal) => {
        const { token } = task.claim;
        const outcome = runner.run(task, signal);
        this.#attempts.set(
          token,
          outcome.catch(() => {}).finally(() => this.#attempts.delete(token)),
        );
        this.#own.queue.add("attempt", { taskId: task.id, token }, { jobId: `attempt-${token}` }).catch(this.#fault);
        return outcome;
      },
    };
    const meet = (): Promise<void> => this.#meet().catch(runner.fault);
    this.#timer = setInterval(meet, beatMs / 2).unref();
    void meet();
  }

  /** Wakes the other gateways that a commit gave work or news to. */
  announce(changes: readonly Change[]): void {
    const shelves = new Set(changes.flatMap(({ next }) => Object.keys(next?.shelves ?? {})));
    for (const [gateway, { agents, queue }] of this.#peers)
      if ([dueAt(gateway), ...agents.map(taskShelves.queuedFor)].some((shelf) => shelves.has(shelf)))
        queue.add("look", {}, { deduplication: { id: "look", keepLastIfActive: true } }).catch(this.#fault);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#timer);
    const closed = [this.#own, ...this.#peers.values()].flatMap(({ queue, worker }) => [
      worker.close(true),
      queue.close(),
    ]);
    this.#peers.clear();
    await Promise.race([Promise.allSettled(closed), sleep(CLOSE_PATIENCE_MS, undefined, { ref: false })]);
    this.#connection.disconnect();
  }

  #queueOf(gateway: string): Queue {
    return new Queue(gateway, this.#queueOptions).on("error", this.#fault);
  }

  async #meet(): Promise<void> {
    await checkIn(this.#team, this.runner.agents());
    const others = await otherGateways(this.#team);
    if (this.#stopped) return;
    for (const { gateway, agents } of others)
      this.#peers.set(gateway, { ...(this.#peers.get(gateway) ?? this.#watch(gateway)), agents });
    for (const [gateway, { queue, worker }] of this.#peers) {
      if (others.some((other) => other.gateway === gateway)) continue;
      this.#peers.delete(gateway);
      await Promise.all([worker.close(true), queue.close()]);
    }
  }

  /** A worker without a processor takes no jobs, and only looks for those whose lock ran out. */
  #watch(gateway: string): { queue: Queue; worker: Worker } {
    const fault = this.#fault;
    const queue = this.#queueOf(gateway);
    const free = async (jobId: string): Promise<void> => {
      const job = await queue.getJob(jobId);
      if (job?.name !== "attempt") return;
      await transact(this.#team, (tx) => finishAttempt(tx, job.data.taskId, job.data.token, { kind: "interrupted" }));
      this.#kick();
      await queue.remove(jobId);
    };
    const worker = new Worker(gateway, null, { ...this.#workerOptions, autorun: false });
    worker.on("error", fault).on("stalled", (jobId) => free(jobId).catch(fault));
    worker.startStalledCheckTimer().catch(fault);
    return { queue, worker };
  }
}
