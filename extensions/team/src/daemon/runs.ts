// The attempts that one gateway has under way.
import { messageOf } from "../../../../core/lib/index.ts";
import { read, transact } from "../storage/transaction.ts";
import { type AttemptOutcome, finishAttempt, type StopReason } from "../tasks/attempts.ts";
import { tasks, timeoutMsOf } from "../tasks/records.ts";
import type { Team } from "../team.ts";
import { extendTime } from "./allowance.ts";
import type { ClaimedTask, Runner } from "./ports.ts";

/** A run takes no message while it starts. */
const STEER_AGAIN_MS = 1000;

export interface Run {
  task: ClaimedTask;
  controller: AbortController;
  stopped: Promise<void>;
  /** When its slice of time ends. */
  dueAt: number;
  /** How many of the task's messages it has been handed. */
  told: number;
  /** Kept until it is stored, so that a store that is down loses no result. */
  outcome?: AttemptOutcome;
  onStored(): void;
}

export const stopRun = ({ controller }: Run, reason: StopReason): void => controller.abort(reason);

export class Runs {
  readonly #team: Team;
  readonly #runner: Runner;
  readonly #kick: () => void;
  readonly #runs = new Set<Run>();

  constructor(team: Team, runner: Runner, kick: () => void) {
    this.#team = team;
    this.#runner = runner;
    this.#kick = kick;
  }

  get all(): Run[] {
    return [...this.#runs];
  }

  /** Resolves when the attempt's outcome is in the store. */
  launch(task: ClaimedTask): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    // This holds also while the store is down.
    const limitMs = timeoutMsOf(task, this.#team.settings(task.agentId));
    const callOff = this.#runner.after(limitMs, () => stopRun(run, "timeout"));
    const stopped = this.#runner
      .run(task, signal)
      .catch((error): AttemptOutcome => ({ kind: "failed", error: messageOf(error) }))
      .then((outcome) => {
        callOff();
        run.outcome = signal.aborted && outcome.kind !== "done" ? { kind: signal.reason as StopReason } : outcome;
        this.#kick();
      });
    const { promise, resolve: onStored } = Promise.withResolvers<void>();
    const dueAt = task.claim.startedAt + task.claim.allowedMs;
    const run: Run = { task, controller, stopped, dueAt, told: task.messages?.length ?? 0, onStored };
    this.#runs.add(run);
    return promise;
  }

  async storeOutcomes(): Promise<void> {
    for (const run of this.#runs) {
      const { task, outcome } = run;
      if (!outcome) continue;
      await transact(this.#team, (tx) => finishAttempt(tx, task.id, task.claim.token, outcome));
      this.#runs.delete(run);
      run.onStored();
    }
  }

  /** Stops what is unwanted or gets nowhere, and hands over messages. Returns when to look again. */
  async supervise(): Promise<number> {
    const team = this.#team;
    let nextAt = Infinity;
    for (const run of this.#runs) {
      if (run.outcome || run.controller.signal.aborted) continue;
      const { id, claim } = run.task;
      const task = await read(team, tasks, id);
      if (task?.claim?.token !== claim.token || task.cancelling) {
        stopRun(run, "cancelled");
        continue;
      }
      const messages = task.messages ?? [];
      if (messages.length > run.told && this.#runner.steer) {
        if (await this.#runner.steer(run.task, messages, run.told)) run.told = messages.length;
        else nextAt = Math.min(nextAt, team.now() + STEER_AGAIN_MS);
      }
      const until = team.now() < run.dueAt ? run.dueAt : await transact(team, (tx) => extendTime(tx, id, claim.token));
      if (typeof until === "string") stopRun(run, until);
      else [run.dueAt, nextAt] = [until, Math.min(nextAt, until)];
    }
    return nextAt;
  }

  async interruptAll(): Promise<void> {
    for (const run of this.#runs) stopRun(run, "interrupted");
    await Promise.all(this.all.map((run) => run.stopped));
    await this.storeOutcomes();
  }
}
