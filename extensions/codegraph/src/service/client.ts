import { type ChildProcess, fork } from "node:child_process";
import type { Scope } from "../../../../core/sdk.ts";
import type { IndexOptions, Progress } from "../indexer/project-index.ts";
import { INDEXER_FLAGS } from "../node-flags.ts";
import type { Answer } from "../query/graph.ts";
import type { QueryArgs, QueryName } from "../query/queries.ts";
import type { FromIndexer, ToIndexer } from "./messages.ts";

/** Under the 10 s after which Code Mode parks a script. */
const PATIENCE_MS = 8000;
const IDLE_MS = 30 * 60_000;

/** One project's indexer process, which starts on demand, ends when idle, and never outlives this one. */
export class IndexClient {
  readonly options: IndexOptions;
  /** Absent while no process runs. */
  progress?: Progress;
  onProgress?: (progress: Progress) => void;
  readonly #program: string;
  readonly #waiting = new Map<number, PromiseWithResolvers<Answer>>();
  #child?: ChildProcess;
  #idleTimer?: NodeJS.Timeout;
  #lastId = 0;

  constructor(program: string, options: IndexOptions) {
    this.#program = program;
    this.options = options;
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  /** Resolves once the index is up to date and has answered. */
  ask<Name extends QueryName>(name: Name, args: QueryArgs<Name>): Promise<Answer> {
    const child = this.#child ?? this.#start();
    const answer = Promise.withResolvers<Answer>();
    this.#waiting.set(++this.#lastId, answer);
    this.#hold();
    child.send({ id: this.#lastId, name, args } satisfies ToIndexer);
    return answer.promise;
  }

  /** Paths are indexed again at once. Without any, the next query looks at everything. */
  touch(touched?: string[]): void {
    this.#child?.send({ touched } satisfies ToIndexer);
  }

  stop(): void {
    if (this.#child?.connected) this.#child.disconnect();
    this.#ended(this.#child, "was stopped");
  }

  #start(): ChildProcess {
    const child = fork(this.#program, [JSON.stringify(this.options)], {
      execArgv: INDEXER_FLAGS,
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.#child = child;
    this.progress = { phase: "scanning", done: 0, total: 0 };
    child.on("error", (error) => this.#ended(child, `failed (${error.message})`));
    child.on("exit", (code, signal) => this.#ended(child, `ended (${signal ?? `exit code ${code}`})`));
    child.on("message", (message: FromIndexer) => {
      if ("progress" in message) {
        this.progress = message.progress;
        return this.onProgress?.(message.progress);
      }
      const waiting = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if ("answer" in message) waiting?.resolve(message.answer);
      else waiting?.reject(new Error(message.error));
      this.#hold();
    });
    return child;
  }

  /** Keeps this process alive only while it waits for an answer. */
  #hold(): void {
    const isBusy = this.#waiting.size > 0;
    for (const handle of [this.#child, this.#child?.channel]) isBusy ? handle?.ref() : handle?.unref();
    clearTimeout(this.#idleTimer);
    if (!isBusy) this.#idleTimer = setTimeout(() => this.stop(), IDLE_MS).unref();
  }

  #ended(child: ChildProcess | undefined, how: string): void {
    if (child !== this.#child) return;
    this.#child = undefined;
    this.progress = undefined;
    clearTimeout(this.#idleTimer);
    for (const { reject } of this.#waiting.values())
      reject(new Error(`The indexer ${how}. Ask again: it resumes where it was.`));
    this.#waiting.clear();
  }
}

/** An agent waits only so long; the indexer goes on without it. */
export async function askPatiently<Name extends QueryName>(
  client: IndexClient,
  scope: Scope,
  name: Name,
  args: QueryArgs<Name>,
): Promise<Answer | undefined> {
  const answer = client.ask(name, args);
  if (scope.local) return answer;
  answer.catch(() => {});
  const { promise: tooLate, resolve } = Promise.withResolvers<undefined>();
  const timer = setTimeout(resolve, PATIENCE_MS, undefined).unref();
  return Promise.race([answer, tooLate]).finally(() => clearTimeout(timer));
}
