import { asNumber, asRecord, estimateTokens, hashesIn, textOf } from "../../../../core/lib/index.ts";
import type { CallFacts, Cx, ToolCall, ToolResult, Transcript } from "../../../../core/sdk.ts";
import { addIdle, type IdleEstimate } from "./idle.ts";

const SEVERAL = "scripts of several tools";

export interface Estimate {
  sessions: number;
  toolCalls: number;
  unreadableLines: number;
  /** The host's files that could not be read, each with the cause. */
  problems: string[];
  idle: IdleEstimate;
  /** Of tool output, each text counted once. */
  tokens: number;
  tokensSaved: number;
  byTool: Record<string, { tokens: number; tokensSaved: number }>;
  stopped: { session: string; what: string }[];
}

/** Each recorded call with its result, as the stages would have seen them. */
function* resultsOf(
  cx: Cx<"host" | "sessions">,
  { agentId, cwd = cx.host.agents.workspaceOf(agentId), messages }: Transcript,
): Generator<ToolResult> {
  let scope = { ...cx.sessions.local(cwd), agentId };
  const calls = new Map<unknown, ToolCall>();
  const callOf = (id: string, tool: string, params: ToolCall["params"], facts: CallFacts): ToolCall => ({
    ...facts,
    id,
    tool,
    params,
    scope,
    via: facts.kind === "script" ? "code_mode" : "direct",
    startedAt: 0,
  });
  const { tools } = cx.host;
  for (const { role, content, toolCallId, isError, details, nested: made = [], handedOver } of messages) {
    if (role === "user") scope = { ...scope, request: textOf(content) };
    for (const block of role === "assistant" && Array.isArray(content) ? content.map(asRecord) : []) {
      const [tool, params] = [String(block.name), asRecord(block.arguments)];
      if (block.type === "toolCall")
        calls.set(block.id, callOf(String(block.id), tool, params, tools.describeRecorded(tool, params)));
    }
    const outer = role === "toolResult" ? calls.get(toolCallId) : undefined;
    if (!outer) continue;
    const nested = made.map(({ tool, params }) => callOf(outer.id, tool, params, tools.describe(tool, params)));
    const call = outer.kind === "script" ? outer : (nested[0] ?? outer);
    const texts = handedOver ?? [textOf(content)];
    const facts = {
      command: call.command ?? (nested.flatMap(({ command }) => command ?? []).join("\n") || undefined),
      exitCode:
        made.findLast(({ exitCode }) => exitCode)?.exitCode ??
        made.at(-1)?.exitCode ??
        asNumber(asRecord(details).exitCode),
      isError: isError === true,
    };
    yield { call, nested, details: asRecord(details), originals: texts, texts, ...facts };
  }
}

/** What the extensions would have done with these transcripts. Nothing is stored. */
export async function estimate(
  cx: Cx<"bundle" | "host" | "sessions">,
  transcripts: Iterable<Transcript>,
  onSession: (name: string) => void = () => {},
): Promise<Estimate> {
  const total: Estimate = {
    sessions: 0,
    toolCalls: 0,
    unreadableLines: 0,
    problems: [],
    idle: { heartbeats: 0, skippable: 0, tokens: 0, tokensSaved: 0, usdSaved: 0 },
    tokens: 0,
    tokensSaved: 0,
    byTool: Object.create(null),
    stopped: [],
  };
  for (const transcript of transcripts) {
    onSession(transcript.name);
    if (transcript.messages.length > 0) total.sessions++;
    total.unreadableLines += transcript.unreadable;
    if (transcript.problem) total.problems.push(transcript.problem);
    if (cx.bundle.extensions.some(({ history }) => history))
      addIdle(total.idle, transcript.messages, cx.host.heartbeats);
    for (const result of resultsOf(cx, transcript)) {
      const text = result.originals.join("\n");
      const calls = result.nested.length > 0 ? result.nested : [result.call];
      const [only, another] = new Set(calls.map(({ tool }) => tool));
      const tool = only && !another ? only : SEVERAL;
      total.byTool[tool] ??= { tokens: 0, tokensSaved: 0 };
      const tallies = [total, total.byTool[tool] as Estimate["byTool"][string]];
      total.toolCalls += calls.length;
      for (const tally of tallies) tally.tokens += estimateTokens(text);
      for (const extension of cx.bundle.extensions) {
        const whole = await extension.estimate?.(result);
        // What Chela has compressed already would not be compressed twice.
        for (const tally of hashesIn(text).length > 0 ? [] : tallies) tally.tokensSaved += whole?.tokensSaved ?? 0;
        for (const call of calls) {
          // A nested call is judged by itself, and has no output that the model reads.
          const own =
            call === result.call
              ? whole
              : await extension.estimate?.({ ...result, call, nested: [], originals: [], texts: [] });
          if (own?.stopped) total.stopped.push({ session: transcript.name, what: own.stopped });
        }
      }
    }
  }
  return total;
}
