import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { type Endpoint, programPath } from "../../../../core/lib/index.ts";
import { type Cx, endpointFor, type Scope } from "../../../../core/sdk.ts";
import { plan, unchanged } from "../engine/compress.ts";
import { embeddingScorer } from "../engine/embedding-scorer.ts";
import type { Compressed, PlainOptions } from "../engine/types.ts";
import { compressSettings, patternProblem } from "../settings.ts";

/** Up to this size the work stays far below 50 ms, even before the code is warm. */
const INLINE_CHARS = 12_000;
const PATIENCE_MS = 20_000;
const IDLE_MS = 120_000;

/** What the worker thread is sent. */
export interface Order {
  content: string;
  options: PlainOptions;
  endpoint?: Endpoint;
}

interface Thread {
  worker?: Worker;
  idle?: NodeJS.Timeout;
  queue: Promise<unknown>;
}

/** The engine's options as the settings have them. A broken keep-pattern is reported, and then nothing is dropped. */
export function optionsFor(cx: Cx, scope: Scope): PlainOptions {
  const { mode, bias, minChars, keepPatterns } = cx.settings.get(compressSettings, scope);
  const problem = patternProblem(keepPatterns);
  if (problem) cx.faults.report(problem);
  return {
    bias,
    minChars,
    keepPatterns: problem ? [] : keepPatterns,
    lossless: mode === "lossless" || problem !== undefined,
    query: scope.request.slice(0, 4000),
  };
}

function stop(thread: Thread): void {
  void thread.worker?.terminate();
  thread.worker = undefined;
}

async function planOnThread(cx: Cx<"rootDir">, thread: Thread, order: Order): Promise<Compressed> {
  clearTimeout(thread.idle);
  thread.worker ??= new Worker(programPath(cx.rootDir, "extensions/compress/src/gateway/plan.child.ts"), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: 1024 },
  }).on("error", () => stop(thread));
  const { worker } = thread;
  try {
    worker.postMessage(order);
    const [{ result, fault }] = await once(worker, "message", { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (fault) cx.faults.report(fault);
    worker.unref();
    thread.idle = setTimeout(() => stop(thread), IDLE_MS).unref();
    return result;
  } catch (error) {
    stop(thread);
    cx.faults.report(error);
    return unchanged(order.content, "text");
  }
}

/** Runs the engine, off the gateway's thread when that could take long. A user's own pattern always could. */
export function planFor(cx: Cx<"rootDir">, scope: Scope, content: string, options: PlainOptions): Promise<Compressed> {
  const endpoint = endpointFor(cx, scope);
  const isQuick = options.keepPatterns?.length
    ? content.length < (options.minChars ?? 0)
    : content.length <= INLINE_CHARS;
  if (isQuick || (scope.local && !options.keepPatterns?.length)) {
    return plan(content, {
      ...options,
      scorer: endpoint && embeddingScorer(endpoint, (error) => cx.faults.report(error)),
      observer: { onEvent: (event) => event.type === "fault" && cx.faults.report(event.error) },
    });
  }
  const thread = cx.shared<Thread>("compress.thread", () => ({ queue: Promise.resolve() }));
  const turn = thread.queue.then(() => planOnThread(cx, thread, { content, options, endpoint }));
  thread.queue = turn.catch(() => {});
  return turn;
}
