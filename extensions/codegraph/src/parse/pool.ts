import { availableParallelism } from "node:os";
import { Child, ChildEnded } from "../../../../core/lib/index.ts";
import { parserFlags } from "../node-flags.ts";
import type { Job, Outcome } from "./read-file.ts";

/** Jobs sent ahead, so that a parser never waits for the indexer's writes. */
const AHEAD = 4;
/** A further process pays for its start only with this much to read. */
const BYTES_PER_PARSER = 8 * 2 ** 20;
const IDLE_MS = 120_000;
/** A parser that has read more files than this holds too much memory to keep. */
const KEPT_WARM_FILES = 20;

export interface PoolOptions {
  /** The path of `parser.child`. */
  program: string;
  fileTimeoutMs: number;
}

/** A parser that is `spent` makes way for a fresh one. */
export type Reply = { outcome: Outcome; spent?: boolean };
export type Parsers = Pick<ParserPool, "run" | "close">;

/** Parser processes, at most one per core. A crash or a time-out costs the one file that was being read. */
export class ParserPool {
  readonly #options: PoolOptions;
  /** One stays warm after a small run, for the next edit. */
  #warm?: Child<Job, Reply>;
  /** A parser may have been killed from outside, so only its second end on a file is blamed on the file. */
  readonly #retried = new WeakSet<Job>();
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
    const waiting = jobs.toReversed();
    const lanes = Math.min(availableParallelism(), Math.ceil(bytes / BYTES_PER_PARSER) || 1);
    const failures: unknown[] = [];
    const report: typeof done = (job, outcome) => failures.length === 0 && done(job, outcome);
    const lane = async (): Promise<void> => {
      while (waiting.length > 0 && failures.length === 0) {
        const parser = this.#take(bytes);
        const isFit = await this.#drive(parser, waiting, report).catch((error) => {
          failures.push(error);
          waiting.length = 0;
        });
        if (isFit && !this.#warm && jobs.length <= KEPT_WARM_FILES) this.#warm = parser;
        else parser.stop();
      }
    };
    // Every lane ends first, so that nothing is reported after the caller has rolled back.
    await Promise.all(Array.from({ length: lanes }, lane));
    if (failures.length > 0) throw failures[0];
  }

  close(): void {
    this.#warm?.stop();
    this.#warm = undefined;
  }

  #take(bytes: number): Child<Job, Reply> {
    const { program, fileTimeoutMs: timeoutMs } = this.#options;
    const execArgv = [...parserFlags(bytes), ...(this.#plain ? ["--liftoff-only"] : [])];
    const parser = this.#warm ?? new Child({ program, execArgv, timeoutMs, idleMs: IDLE_MS });
    this.#warm = undefined;
    return parser;
  }

  /** Feeds one process until the jobs run out. False when it was lost or spent before that. */
  async #drive<Each extends Job>(
    parser: Child<Job, Reply>,
    waiting: Each[],
    done: (job: Each, outcome: Outcome) => void,
  ): Promise<boolean> {
    const wasPlain = this.#plain;
    const sent: [Each, Promise<Reply | ChildEnded>][] = [];
    for (;;) {
      for (const job of waiting.splice(Math.max(0, waiting.length - (AHEAD - sent.length))).reverse())
        sent.push([
          job,
          parser.ask({ root: job.root, path: job.path, hash: job.hash, sought: job.sought }).catch((ended) => ended),
        ]);
      const [job, pending] = sent.shift() ?? [];
      if (!job || !pending) return true;
      const reply = await pending;
      const outcome = reply instanceof ChildEnded ? this.#blame(job, reply, wasPlain) : reply.outcome;
      if (outcome) done(job, outcome);
      if (reply instanceof ChildEnded || reply.spent) {
        waiting.push(...sent.map(([each]) => each).reverse(), ...(outcome ? [] : [job]));
        return false;
      }
    }
  }

  /** What a parser's end means for its file: a failure, or nothing when it is to be tried again. */
  #blame(job: Job, { how, message }: ChildEnded, wasPlain: boolean): Outcome | undefined {
    if (how === "timeout") return { state: "failed", reason: `parsing ${message}` };
    this.#plain = true;
    if (!this.#retried.has(job)) return void this.#retried.add(job);
    if (how !== "unstarted") return { state: "failed", reason: `the parser ${message}` };
    // No file is at fault, and every further one would cost a process in vain.
    if (wasPlain) throw new Error(`No parser process can start: it ${message}. Check Chela's installation.`);
    return undefined;
  }
}
