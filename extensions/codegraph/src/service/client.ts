import { Child, ChildEnded } from "../../../../core/lib/index.ts";
import type { Scope } from "../../../../core/sdk.ts";
import type { Progress } from "../indexer/progress.ts";
import type { IndexOptions } from "../indexer/project-index.ts";
import { INDEXER_FLAGS } from "../node-flags.ts";
import type { Answer } from "../query/graph.ts";
import type { QueryArgs, QueryName } from "../query/queries.ts";

/** Under the 10 s after which Code Mode parks a script. */
const PATIENCE_MS = 8000;
/** Leaves time to start the indexer before it, and for a text search after it. */
const PARTIAL_AFTER_MS = 3000;
const IDLE_MS = 30 * 60_000;

export type Question = { name: QueryName; args: QueryArgs<QueryName>; patienceMs?: number } | { name: "build" };
/** Without paths, anything may have changed. */
export type Touch = { touched?: string[] };

/** One project's indexer process. */
export class IndexClient {
  readonly options: IndexOptions;
  onProgress?: (progress: Progress) => void;
  readonly #child: Child<Question | Touch, Answer, Progress>;
  #progress?: Progress;

  constructor(program: string, options: IndexOptions) {
    this.options = options;
    const onNotice = (progress: Progress): void => {
      this.#progress = progress;
      this.onProgress?.(progress);
    };
    const args = [JSON.stringify(options)];
    this.#child = new Child({ program, args, execArgv: INDEXER_FLAGS, idleMs: IDLE_MS, onNotice });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** Absent while no process runs. */
  get progress(): Progress | undefined {
    return this.pid ? this.#progress : undefined;
  }

  /** Answers once the index is up to date, or after `patienceMs` from as much as there is. */
  ask<Name extends QueryName>(name: Name, args: QueryArgs<Name>, patienceMs?: number): Promise<Answer> {
    return this.#send({ name, args, patienceMs });
  }

  /** Settles once the index is up to date. */
  async build(): Promise<void> {
    await this.#send({ name: "build" });
  }

  #send(question: Question): Promise<Answer> {
    if (!this.pid) this.#progress = { phase: "scanning", done: 0, total: 0 };
    return this.#child.ask(question).catch((cause) => {
      if (!(cause instanceof ChildEnded)) throw cause;
      throw new Error(`The indexer ${cause.message}. Ask again: it resumes where it was.`, { cause });
    });
  }

  /** Builds the index in the background. A failure comes up again at the first query. */
  start(): void {
    if (!this.pid) this.build().catch(() => {});
  }

  /** Paths are indexed again at once. Without any, the next query looks at everything, and shows any fault. */
  touch(touched?: string[]): void {
    if (this.pid) this.#child.ask({ touched }).catch(() => {});
  }

  stop(): void {
    this.#child.stop();
  }
}

/** An agent waits only so long; the indexer goes on without it. */
export async function askPatiently<Name extends QueryName>(
  client: IndexClient,
  scope: Scope,
  name: Name,
  args: QueryArgs<Name>,
  { mayBePartial = false } = {},
): Promise<Answer | undefined> {
  const answer = client.ask(name, args, mayBePartial && !scope.local ? PARTIAL_AFTER_MS : undefined);
  if (scope.local) return answer;
  answer.catch(() => {});
  const { promise: tooLate, resolve } = Promise.withResolvers<undefined>();
  const timer = setTimeout(resolve, PATIENCE_MS, undefined).unref();
  return Promise.race([answer, tooLate]).finally(() => clearTimeout(timer));
}
