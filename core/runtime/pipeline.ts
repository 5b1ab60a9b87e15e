// Runs the stages of every extension in the bundle's order. A throw skips only the extension that threw.
import type { Scope } from "../contract/scope.ts";
import type { Stages, ToolCall, ToolResult, Verdict } from "../contract/stages.ts";
import { messageOf } from "../lib/errors.ts";
import { estimateTokens } from "../lib/text/tokens.ts";
import type { Awaitable } from "../lib/values.ts";
import type { Cx } from "../services/needs.ts";

const NOTE_TOKENS = 1200;
const NOTE_SHARE_OF_WINDOW = 0.03;

type Staged = Pick<Cx<"bundle">, "bundle" | "faults">;

/** Collects what they return. */
export async function runStages<T>(
  { bundle, faults }: Staged,
  stage: (stages: Stages) => Awaitable<T | undefined>,
): Promise<T[]> {
  const answers: T[] = [];
  for (const { id, stages } of bundle.extensions) {
    const answer = stages && (await faults.as(id).contain(() => stage(stages)));
    if (answer !== undefined) answers.push(answer);
  }
  return answers;
}

export function runStagesSync<T>({ bundle, faults }: Staged, stage: (stages: Stages) => T | undefined): T[] {
  return bundle.extensions.flatMap(
    ({ id, stages }) => (stages && faults.as(id).containSync(() => stage(stages))) ?? [],
  );
}

/** For stages that only take note of what has ended: all start at once, and there is a promise only if one has work left. */
export function startStages({ bundle, faults }: Staged, stage: (stages: Stages) => Awaitable<void>): Awaitable<void> {
  const running = bundle.extensions.flatMap(({ id, stages }) => {
    const work = stages && faults.as(id).containSync(() => stage(stages));
    return work ? [faults.as(id).contain(() => work)] : [];
  });
  return running.length > 0 ? Promise.all(running).then(() => {}) : undefined;
}

export function askAfterFault(tool: string, error: unknown): Verdict {
  const description = `Chela could not check this call (${messageOf(error).slice(0, 120)}), so it needs your approval.`;
  const title = `Run ${tool} unchecked?`;
  return { ask: { title, description, severity: "warning", allowedDecisions: ["allow-once", "deny"] } };
}

/** Runs the `call` stages and joins their verdicts: the first block or question wins, and rewrites add up. */
export async function decide(cx: Staged, call: ToolCall): Promise<Verdict> {
  let joint: Verdict = {};
  for (const { id, stages, failsClosed } of cx.bundle.extensions) {
    let verdict: Verdict | undefined;
    try {
      verdict = await stages?.call?.({ ...call, rewritten: joint.params });
    } catch (error) {
      cx.faults.as(id).report(error);
      if (failsClosed) verdict = askAfterFault(call.tool, error);
    }
    if (verdict?.risk) joint.risk = verdict.risk;
    if (verdict?.block !== undefined) {
      joint = { block: verdict.block, ...(joint.risk && { risk: joint.risk }) };
      break;
    }
    if (verdict?.ask) joint.ask ??= verdict.ask;
    if (verdict?.params) joint.params = { ...joint.params, ...verdict.params };
  }
  await runStages(cx, (stages) => stages.decided?.(call, joint));
  return joint;
}

function unseenPart(result: ToolResult): ToolResult {
  const seen = new Set(result.originals.flatMap((text) => text.split("\n")));
  const lines = result.texts.flatMap((text) => text.split("\n")).filter((line) => !seen.has(line));
  return { ...result, originals: [lines.join("\n")] };
}

/**
 * Runs the result stages, with the host's own `finish` as the last rewrite. Notices are returned apart, so that they
 * never alter a file's text.
 */
export async function processResult(
  cx: Staged,
  arrived: ToolResult,
  finish: (result: ToolResult) => Awaitable<readonly string[]> = ({ texts }) => texts,
): Promise<{ texts: readonly string[]; notices: string[] }> {
  let result = arrived;
  const notices = await runStages(cx, (stages) => stages.inspect?.(result));
  await runStages(cx, async (stages) => {
    const rewrite = await stages.rewrite?.(result);
    if (rewrite?.texts.length === result.texts.length) result = { ...result, ...rewrite };
  });
  result = { ...result, texts: await finish(result) };
  if (result.restored) notices.push(...(await runStages(cx, (stages) => stages.inspect?.(unseenPart(result)))));
  await runStages(cx, (stages) => stages.delivered?.(result));
  return { texts: result.texts, notices };
}

/** Asks each extension for its note in turn, within one budget. A retry of the same prompt gets the same bytes. */
export function composeNote(cx: Cx<"bundle" | "notes">, scope: Scope, prompt: string): Promise<string | undefined> {
  return cx.notes.once(scope, prompt, async () => {
    let budget = Math.min(NOTE_TOKENS, Math.floor((scope.windowTokens ?? Infinity) * NOTE_SHARE_OF_WINDOW));
    const parts: string[] = [];
    const common: string[] = [];
    for (const bundle of cx.bundle.family()) {
      await runStages({ bundle, faults: cx.faults }, async (stages) => {
        const part = await stages.note?.(scope, budget);
        if (!part || estimateTokens(part) > budget) return;
        budget -= estimateTokens(part);
        parts.push(part);
        if (!stages.notesArePrivate) common.push(part);
      });
    }
    return { text: parts.join("\n\n"), common: common.join("\n\n") };
  });
}
