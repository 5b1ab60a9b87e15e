import { type ChildProcess, fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { parserFlags } from "../node-flags.ts";
import type { Job, Outcome } from "./read-file.ts";

/** Jobs sent ahead, so that a parser never waits for the indexer's writes. */
const AHEAD = 4;
/** A further process pays for its start only with this much to read. */
const BYTES_PER_PARSER = 8 * 2 ** 20;
const START_TIMEOUT_MS = 60_000;
const IDLE_MS = 120_000;

export interface PoolOptions {
  /** The path of `parser.child`. */
  program: string;
  fileTimeoutMs: number;
}

export type Parsers = Pick<ParserPool, "run" | "close">;

/** Parser processes, at most one per core. A crash or a time-out costs the one file that was being read. */
export class ParserPool {
  readonly #options: PoolOptions;
  /** One stays warm after a run, for the next edit. */
  #warm?: ChildProcess;
  readonly #started = new WeakSet<ChildProcess>();
  /** A parser may have been killed from outside, so only its second end on a file is blamed on the file. */
  readonly #retried = new WeakSet<Job>();
  #idleTimer?: NodeJS.Timeout;
  /** The optimised start relies on V8's internals; after a crash, the plain one is used. */
  #plain = false;

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  async run<Each extends Job>(
    jobs: readonly Each[],
    bytes: number,
    done: (job: Each, outcome: Outcome) => void,
  ): Promise<void> {
    clearTimeout(this.#idleTimer);
    const waiting = jobs.toReversed();
    const lanes = Math.min(availableParallelism(), Math.ceil(bytes / BYTES_PER_PARSER) || 1);
    const failures: unknown[] = [];
    const lane = async (): Promise<void> => {
      while (waiting.length > 0 && failures.length === 0) {
        await this.#drive(
          this.#take(bytes),
          waiting,
          (job, outcome) => failures.length === 0 && done(job, outcome),
        ).catch((error) => {
          failures.push(error);
          waiting.length = 0;
        });
      }
    };
    try {
      // Every lane ends first, so that nothing is reported after the caller has rolled back.
      await Promise.all(Array.from({ length: lanes }, lane));
      if (failures.length > 0) throw failures[0];
    } finally {
      // One that has read a whole project holds too much memory to keep.
      if (jobs.length > 20) this.close();
      else this.#idleTimer = setTimeout(() => this.close(), IDLE_MS).unref();
    }
  }

  close(): void {
    clearTimeout(this.#idleTimer);
    // It is idle, and exits by itself.
    if (this.#warm?.connected) this.#warm.disconnect();
    this.#warm = undefined;
  }

  #take(bytes: number): ChildProcess {
    const warm = this.#warm;
    this.#warm = undefined;
    if (warm?.connected) return warm;
    const execArgv = [...parserFlags(bytes), ...(this.#plain ? ["--liftoff-only"] : [])];
    const child = fork(this.#options.program, {
      execArgv,
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    child.unref();
    child.channel?.unref();
    return child.on("error", () => {});
  }

  /** Feeds one process until the jobs run out or it is lost. */
  #drive<Each extends Job>(
    child: ChildProcess,
    waiting: Each[],
    done: (job: Each, outcome: Outcome) => void,
  ): Promise<void> {
    const { fileTimeoutMs } = this.#options;
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const sent: Each[] = [];
    const wasPlain = this.#plain;
    const startTimer = (): NodeJS.Timeout =>
      setTimeout(() => fail(`parsing took over ${fileTimeoutMs / 1000} s`), fileTimeoutMs);
    let timer = this.#started.has(child) ? startTimer() : setTimeout(() => child.kill("SIGKILL"), START_TIMEOUT_MS);

    const stop = (keep: boolean): void => {
      clearTimeout(timer);
      child.removeAllListeners("message").removeAllListeners("close");
      waiting.push(...sent.splice(0).reverse());
      if (keep && !this.#warm) this.#warm = child;
      else child.kill("SIGKILL");
      resolve();
    };
    const giveUp = (error: unknown): void => {
      reject(error);
      stop(false);
    };
    const settle = (outcome: Outcome, spent: boolean): void => {
      try {
        done(sent.shift() as Each, outcome);
      } catch (error) {
        giveUp(error);
        return;
      }
      if (spent) stop(false);
      else feed();
    };
    const fail = (reason: string): void => {
      if (this.#started.has(child)) settle({ state: "failed", reason }, true);
      // No file is at fault, and every further one would cost a process in vain.
      else if (wasPlain) giveUp(new Error(`No parser process can start: ${reason}. Check Chela's installation.`));
      else stop(false);
    };
    const feed = (): void => {
      for (const job of waiting.splice(Math.max(0, waiting.length - (AHEAD - sent.length))).reverse()) {
        sent.push(job);
        child.send({ root: job.root, path: job.path, hash: job.hash });
      }
      if (sent.length === 0) stop(true);
      else timer.refresh();
    };

    child.on("message", ({ outcome, spent = false }: { outcome?: Outcome; spent?: boolean }) => {
      if (outcome) return settle(outcome, spent);
      this.#started.add(child);
      clearTimeout(timer);
      timer = startTimer();
    });
    child.on("close", (code, signal) => {
      this.#plain = true;
      const [job] = sent;
      if (!job || this.#retried.has(job)) return fail(`the parser crashed (${signal ?? `exit code ${code}`})`);
      this.#retried.add(job);
      stop(false);
    });
    feed();
    return promise;
  }
}
