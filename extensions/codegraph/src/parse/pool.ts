import { availableParallelism } from "node:os";
import { Child, ChildEnded } from "../../../../core/lib/index.ts";
import { parserFlags } from "../node-flags.ts";
import type { Job, Outcome } from "./read-file.ts";

/** Batches sent ahead, so that a parser never waits for the indexer's writes. */
const AHEAD = 3;
/** Small files go together, since a message costs as much as parsing one of them. */
const BATCH = { files: 32, bytes: 64_000 };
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

/** A parser that is `spent` makes way for a fresh one, which gets the jobs that have no outcome. */
export type Reply = { outcomes: Outcome[]; spent?: boolean };
type Parser = Child<Job[], Reply>;
type Sized = Job & { size?: number };
export type Parsers = Pick<ParserPool, "run" | "close">;

/** Parser processes, at most one per core. A crash or a time-out costs the one file that was being read. */
export class ParserPool {
  readonly #options: PoolOptions;
  /** One stays warm after a small run, for the next edit. */
  #warm?: Parser;
  /** A parser may have been killed from outside, so only its second end on a file is blamed on the file. */
  readonly #suspects = new WeakSet<Job>();
  /** The optimised start relies on V8's internals; after a crash, the plain one is used. */
  #plain = false;

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  async run<Each extends Sized>(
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

  #take(bytes: number): Parser {
    const { program, fileTimeoutMs: timeoutMs } = this.#options;
    const execArgv = [...parserFlags(bytes), ...(this.#plain ? ["--liftoff-only"] : [])];
    const parser = this.#warm ?? new Child({ program, execArgv, timeoutMs, idleMs: IDLE_MS });
    this.#warm = undefined;
    return parser;
  }

  /** The next jobs that go together. One that was with a parser when it ended goes alone, so that it can be blamed. */
  #batchOf<Each extends Sized>(waiting: Each[]): Each[] {
    const batch: Each[] = [];
    for (let bytes = 0, job = waiting.at(-1); job && batch.length < BATCH.files; job = waiting.at(-1)) {
      bytes += this.#suspects.has(job) ? Infinity : (job.size ?? Infinity);
      if (batch.length > 0 && bytes > BATCH.bytes) break;
      batch.push(waiting.pop() as Each);
    }
    return batch;
  }

  /** Feeds one process until the jobs run out. False when it was lost or spent before that. */
  async #drive<Each extends Sized>(
    parser: Parser,
    waiting: Each[],
    done: (job: Each, outcome: Outcome) => void,
  ): Promise<boolean> {
    const wasPlain = this.#plain;
    const sent: [Each[], Promise<Reply | ChildEnded>][] = [];
    for (;;) {
      while (sent.length < AHEAD && waiting.length > 0) {
        const batch = this.#batchOf(waiting);
        const jobs = batch.map(({ root, path, hash, sought }) => ({ root, path, hash, sought }));
        sent.push([batch, parser.ask(jobs).catch((ended) => ended)]);
      }
      const [batch, pending] = sent.shift() ?? [];
      if (!batch || !pending) return true;
      const reply = await pending;
      const outcomes = reply instanceof ChildEnded ? this.#blame(batch, reply, wasPlain) : reply.outcomes;
      for (const [i, outcome] of outcomes.entries()) done(batch[i] as Each, outcome);
      if (reply instanceof ChildEnded || reply.spent) {
        waiting.push(...[...batch.slice(outcomes.length), ...sent.flatMap(([each]) => each)].reverse());
        return false;
      }
    }
  }

  /** What a parser's end means for its files: a failure, or nothing when they are to be tried again. */
  #blame(batch: Job[], { how, message }: ChildEnded, wasPlain: boolean): Outcome[] {
    if (how === "timeout" && batch.length === 1) return [{ state: "failed", reason: `parsing ${message}` }];
    this.#plain ||= how !== "timeout";
    const fresh = batch.filter((job) => !this.#suspects.has(job));
    for (const job of fresh) this.#suspects.add(job);
    if (fresh.length > 0) return [];
    if (how !== "unstarted") return [{ state: "failed", reason: `the parser ${message}` }];
    // No file is at fault, and every further one would cost a process in vain.
    if (wasPlain) throw new Error(`No parser process can start: it ${message}. Check Chela's installation.`);
    return [];
  }
}
