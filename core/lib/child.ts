// The one supervisor of child processes, and their side of it.
import { type ChildProcess, fork } from "node:child_process";
import { messageOf } from "./errors.ts";

const START_TIMEOUT_MS = 60_000;

export interface ChildOptions<Notice> {
  /** A `*.child.ts` program that calls `serve`. */
  program: string;
  args?: string[];
  execArgv?: string[];
  /** For each answer, from when the process has started and given the one before. Past it, the process is killed. */
  timeoutMs?: number;
  /** It ends after this long without a question. */
  idleMs: number;
  onNotice?(notice: Notice): void;
}

type Sent = { id: number; question: unknown };
type Received = { started: true } | { notice: unknown } | { id: number; answer?: unknown; error?: string };

/** The process went without answering. The next question starts another. */
export class ChildEnded extends Error {
  override name = "ChildEnded";
  /** `unstarted` when it never came to read a question. */
  readonly how: "stopped" | "timeout" | "crashed" | "unstarted";

  constructor(how: ChildEnded["how"], message: string) {
    super(message);
    this.how = how;
  }
}

/** A process that starts on demand, ends when idle, and keeps this one alive only while an answer is owed. */
export class Child<Question, Answer, Notice = never> {
  readonly #options: ChildOptions<Notice>;
  readonly #waiting = new Map<number, PromiseWithResolvers<Answer>>();
  #process?: ChildProcess;
  #hasStarted = false;
  #timer?: NodeJS.Timeout;
  #lastId = 0;

  constructor(options: ChildOptions<Notice>) {
    this.#options = options;
  }

  /** Absent while no process runs. */
  get pid(): number | undefined {
    return this.#process?.pid;
  }

  ask(question: Question): Promise<Answer> {
    this.#process ??= this.#start();
    const answer = Promise.withResolvers<Answer>();
    this.#waiting.set(++this.#lastId, answer);
    if (this.#waiting.size === 1) this.#watch();
    // A channel that is closed shows as the process's end.
    this.#process.send({ id: this.#lastId, question } satisfies Sent, () => {});
    return answer.promise;
  }

  stop(): void {
    this.#end("stopped", "was stopped");
  }

  #start(): ChildProcess {
    const { program, args = [], execArgv = [], onNotice } = this.#options;
    const stdio = ["ignore", "ignore", "ignore", "ipc"] as const;
    const child = fork(program, args, { execArgv, serialization: "advanced", stdio: [...stdio] });
    const lost = (why: string): void => {
      if (child === this.#process) this.#end(this.#hasStarted ? "crashed" : "unstarted", `crashed (${why})`);
    };
    this.#hasStarted = false;
    child.on("error", (error) => lost(error.message));
    child.on("close", (code, signal) => lost(signal ?? `exit code ${code}`));
    child.on("message", (message: Received) => {
      if (child !== this.#process) return;
      if ("notice" in message) return onNotice?.(message.notice as Notice);
      this.#hasStarted = true;
      if ("id" in message) {
        const waiting = this.#waiting.get(message.id);
        this.#waiting.delete(message.id);
        if (message.error === undefined) waiting?.resolve(message.answer as Answer);
        else waiting?.reject(new Error(message.error));
      }
      this.#watch();
    });
    return child;
  }

  #watch(): void {
    const { timeoutMs, idleMs } = this.#options;
    const isBusy = this.#waiting.size > 0;
    for (const handle of [this.#process, this.#process?.channel]) isBusy ? handle?.ref() : handle?.unref();
    const [waitMs, expire] = !isBusy
      ? [idleMs, () => this.stop()]
      : this.#hasStarted
        ? [timeoutMs, () => this.#end("timeout", `took over ${(timeoutMs ?? 0) / 1000} s`)]
        : [START_TIMEOUT_MS, () => this.#end("unstarted", "did not start")];
    clearTimeout(this.#timer);
    this.#timer = waitMs === undefined ? undefined : setTimeout(expire, waitMs).unref();
  }

  #end(how: ChildEnded["how"], message: string): void {
    const child = this.#process;
    this.#process = undefined;
    clearTimeout(this.#timer);
    // One that is at work may never notice that its channel closed.
    if (this.#waiting.size === 0 && child?.connected) child.disconnect();
    else child?.kill("SIGKILL");
    for (const { reject } of this.#waiting.values()) reject(new ChildEnded(how, message));
    this.#waiting.clear();
  }
}

const send = (message: Received): Promise<unknown> => new Promise((sent) => process.send?.(message, sent));

/** In the child: tells the parent something unasked. */
export function notify(notice: unknown): void {
  void send({ notice });
}

/**
 * In the child: answers its parent's questions, and exits with its parent. With `inTurn`, an answer has left before
 * the next question is begun, so that a crash or a time-out belongs to the oldest open one.
 */
export function serve<Question>(answer: (question: Question) => unknown, { inTurn = true } = {}): void {
  let queue = send({ started: true });
  const reply = async ({ id, question }: Sent): Promise<unknown> => {
    try {
      return await send({ id, answer: await answer(question as Question) });
    } catch (error) {
      return send({ id, error: messageOf(error) });
    }
  };
  process.on("disconnect", () => process.exit(0));
  process.on("message", (message: Sent) => {
    queue = inTurn ? queue.then(() => reply(message)) : reply(message);
  });
}
