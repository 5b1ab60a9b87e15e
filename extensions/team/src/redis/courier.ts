import { setTimeout as sleep } from "node:timers/promises";
import { Queue, type QueueOptions, Worker, type WorkerOptions } from "bullmq";
import { Redis } from "ioredis";
import type { RedisPlace } from "../../../../core/sdk.ts";
import type { Carrier, ClaimedTask, Runner } from "../daemon/ports.ts";
import type { Change } from "../storage/store.ts";
import { readShelf, transact } from "../storage/transaction.ts";
import { finishAttempt } from "../tasks/attempts.ts";
import { taskShelves } from "../tasks/records.ts";
import type { Team } from "../team.ts";
import { checkIn, concerns, type Member, otherGateways } from "./members.ts";

const PATIENCE_MS = 5000;
/** The scheduler limits the attempts and their interruptions, so BullMQ must not. */
const UNLIMITED = 10_000;

const jobIdOf = (token: string): string => `attempt-${token}`;
const look = (queue: Queue): Promise<unknown> =>
  queue.add("look", {}, { deduplication: { id: "look", keepLastIfActive: true } });

function queueOptions(connection: Redis, { prefix }: RedisPlace): QueueOptions {
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  return { connection, prefix: `${prefix}:bull`, defaultJobOptions, streams: { events: { maxLen: 100 } } };
}

/** For a program that is no gateway, such as the command line. */
export async function announceOnce(place: RedisPlace, team: Team, changes: readonly Change[]): Promise<void> {
  const concerned = (await otherGateways({ ...team, gateway: "" })).filter((member) => concerns(member, changes));
  if (concerned.length === 0) return;
  const connection = new Redis(place.url, { retryStrategy: () => null }).on("error", () => {});
  const queues = concerned.map(({ gateway }) =>
    new Queue(gateway, queueOptions(connection, place)).on("error", () => {}),
  );
  await Promise.allSettled(queues.map(look));
  await Promise.allSettled(queues.map((queue) => queue.close()));
  connection.disconnect();
}

/**
 * BullMQ as the carrier. Each gateway has a queue. A `look` job brings it work or news, and its scheduler picks what
 * runs. An attempt is claimed, run and stored inside an `attempt` job, so a claim whose job is not active is dead.
 */
export class Courier implements Carrier {
  readonly pollMs = Infinity;
  readonly #team: Team;
  readonly #runner: Pick<Runner, "agents" | "fault">;
  readonly #kick: () => void;
  readonly #connection: Redis;
  readonly #queueOptions: QueueOptions;
  readonly #workerOptions: WorkerOptions;
  readonly #gateways = new Map<string, { queue: Queue; worker: Worker }>();
  readonly #attempts = new Map<string, () => Promise<void>>();
  #members: Member[] = [];
  #stopped = false;
  /** An outage is left to the store to report, which meets it within a heartbeat. */
  readonly #fault = (error: unknown): void => {
    if (this.#connection.status === "ready" && !this.#stopped) this.#runner.fault(error);
  };

  constructor(place: RedisPlace, team: Team, runner: Pick<Runner, "agents" | "fault">, kick: () => void) {
    this.#team = team;
    this.#runner = runner;
    this.#kick = kick;
    const beatMs = Math.ceil(team.settings().heartbeatSeconds * 1000);
    // BullMQ needs a connection that waits for Redis, where the store's must refuse.
    this.#connection = new Redis(place.url, { maxRetriesPerRequest: null, retryStrategy: () => 1000 });
    this.#connection.on("error", this.#fault).on("ready", kick);
    this.#queueOptions = queueOptions(this.#connection, place);
    this.#workerOptions = {
      ...{ connection: this.#connection, prefix: this.#queueOptions.prefix, runRetryDelay: 1000 },
      ...{ lockDuration: beatMs, stalledInterval: Math.ceil(beatMs / 2) },
      ...{ concurrency: UNLIMITED, maxStalledCount: UNLIMITED },
    };
    this.#open(team.gateway);
  }

  async carry(token: string, attempt: () => Promise<void>): Promise<void> {
    const { promise: begun, resolve } = Promise.withResolvers<true>();
    let running: Promise<void> | undefined;
    // After an outage BullMQ delivers the job again, which takes hold of the same run.
    this.#attempts.set(token, () => {
      resolve(true);
      running ??= attempt().finally(() => this.#attempts.delete(token));
      return running;
    });
    this.#open(this.#team.gateway)
      .add("attempt", { token }, { jobId: jobIdOf(token) })
      .catch(this.#fault);
    if (await Promise.race([begun, sleep(PATIENCE_MS, false, { ref: false })])) return;
    this.#attempts.delete(token);
    throw new Error("Redis did not start a team task in time. It stays queued.");
  }

  async beat(): Promise<void> {
    await checkIn(this.#team, this.#runner.agents());
    const claims = await readShelf<ClaimedTask>(this.#team, taskShelves.running);
    const known = new Set(this.#members.map(({ gateway }) => gateway));
    this.#members = await otherGateways(this.#team);
    if (this.#stopped) return;
    const watched = new Set(
      [this.#team, ...this.#members, ...claims.map(({ claim }) => claim)].map(({ gateway }) => gateway),
    );
    for (const [gateway, { queue, worker }] of this.#gateways) {
      if (watched.has(gateway)) continue;
      this.#gateways.delete(gateway);
      Promise.all([worker.close(true), queue.close()]).catch(this.#fault);
    }
    const strangers = [...watched].filter((gateway) => !known.has(gateway) && gateway !== this.#team.gateway);
    // They learn of this gateway at once, and see what was stored before it knew of them.
    for (const gateway of strangers)
      this.#open(gateway)
        .add("meet", {}, { deduplication: { id: "meet" } })
        .catch(this.#fault);
    // A stall that no gateway was there to hear of.
    this.#recover().catch(this.#fault);
  }

  /** Wakes the other gateways that a commit gave work or news to. */
  announce(changes: readonly Change[]): void {
    for (const member of this.#stopped ? [] : this.#members)
      if (concerns(member, changes)) look(this.#open(member.gateway)).catch(this.#fault);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    const closed = [...this.#gateways.values()].flatMap(({ queue, worker }) => [worker.close(true), queue.close()]);
    await Promise.race([Promise.allSettled(closed), sleep(PATIENCE_MS / 2, undefined, { ref: false })]);
    this.#connection.disconnect();
  }

  async #process(name: string, token: string): Promise<void> {
    if (name === "attempt") return this.#attempts.get(token)?.();
    if (name === "meet") await this.beat();
    this.#kick();
  }

  /** Queues again the tasks whose job BullMQ no longer has under lock. */
  async #recover(): Promise<void> {
    for (const { id, claim } of await readShelf<ClaimedTask>(this.#team, taskShelves.running)) {
      if (this.#stopped || this.#attempts.has(claim.token)) continue;
      if ((await this.#open(claim.gateway).getJobState(jobIdOf(claim.token))) === "active") continue;
      await transact(this.#team, (tx) => finishAttempt(tx, id, claim.token, { kind: "interrupted" }));
      this.#kick();
    }
  }

  /** On another gateway's queue the worker has no processor, and only looks for locks that ran out. */
  #open(gateway: string): Queue {
    const known = this.#gateways.get(gateway);
    if (known) return known.queue;
    const recover = (): Promise<void> => this.#recover().catch(this.#fault);
    const isOwn = gateway === this.#team.gateway;
    const worker = isOwn
      ? new Worker(gateway, ({ name, data }) => this.#process(name, data.token), this.#workerOptions)
      : new Worker(gateway, null, { ...this.#workerOptions, autorun: false });
    worker.on("error", this.#fault).on("stalled", recover);
    worker.on("completed", ({ name }) => name === "attempt" && recover());
    if (!isOwn) worker.startStalledCheckTimer().catch(this.#fault);
    const queue = new Queue(gateway, this.#queueOptions).on("error", this.#fault);
    this.#gateways.set(gateway, { queue, worker });
    return queue;
  }
}
