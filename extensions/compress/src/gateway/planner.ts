import { Child, type Endpoint, messageOf, programPath } from "../../../../core/lib/index.ts";
import { type Cx, endpointFor, type Scope, sharedValue } from "../../../../core/sdk.ts";
import { plan, unchanged } from "../engine/compress.ts";
import { embeddingScorer } from "../engine/embedding-scorer.ts";
import type { Compressed, PlainOptions } from "../engine/types.ts";
import { compressSettings, patternProblem } from "../settings.ts";

/** Up to this size the work stays far below 50 ms, even before the code is warm. */
const INLINE_CHARS = 12_000;
const PATIENCE_MS = 20_000;
/** A result waits for the process to start, so it stays through the pauses of one sitting. */
const IDLE_MS = 900_000;

/** What the child process is sent. */
export interface Order {
  content: string;
  options: PlainOptions;
  endpoint?: Endpoint;
}

export type Planned = { result: Compressed; fault?: string };

export const planner = sharedValue<{ child?: Child<Order, Planned> }>("compress.planner", () => ({}));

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

async function planApart(cx: Cx<"rootDir">, order: Order): Promise<Compressed> {
  const slot = cx.state(planner);
  slot.child ??= new Child({
    program: programPath(cx.rootDir, "extensions/compress/src/gateway/plan.child.ts"),
    execArgv: ["--max-old-space-size=1024"],
    timeoutMs: PATIENCE_MS,
    idleMs: IDLE_MS,
  });
  const { result, fault } = await slot.child.ask(order).catch(
    (error): Planned => ({
      result: unchanged(order.content, "text"),
      fault: `shortening an output ${messageOf(error)}`,
    }),
  );
  if (fault) cx.faults.report(fault);
  return result;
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
  return planApart(cx, { content, options, endpoint });
}
