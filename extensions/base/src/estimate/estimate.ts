import { asNumber, asRecord, estimateTokens, hashesIn, textOf } from "../../../../core/lib/index.ts";
import type { Cx, ToolCall, ToolResult, Transcript } from "../../../../core/sdk.ts";

export interface Estimate {
  sessions: number;
  toolCalls: number;
  unreadableLines: number;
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
  for (const { role, content, toolCallId, isError, details } of messages) {
    if (role === "user") scope = { ...scope, request: textOf(content) };
    for (const block of role === "assistant" && Array.isArray(content) ? content.map(asRecord) : []) {
      if (block.type === "toolCall")
        calls.set(block.id, {
          id: String(block.id),
          tool: String(block.name),
          params: asRecord(block.arguments),
          ...cx.host.tools.describe(String(block.name), asRecord(block.arguments)),
          scope,
          via: "direct",
          startedAt: 0,
        });
    }
    const call = role === "toolResult" ? calls.get(toolCallId) : undefined;
    if (!call) continue;
    const texts = [textOf(content)];
    const facts = {
      command: call.command,
      exitCode: asNumber(asRecord(details).exitCode),
      isError: isError === true,
    };
    yield { call, nested: [], details: asRecord(details), originals: texts, texts, ...facts };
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
    tokens: 0,
    tokensSaved: 0,
    byTool: Object.create(null),
    stopped: [],
  };
  for (const transcript of transcripts) {
    onSession(transcript.name);
    if (transcript.messages.length > 0) total.sessions++;
    total.unreadableLines += transcript.unreadable;
    for (const result of resultsOf(cx, transcript)) {
      const [text = ""] = result.originals;
      total.byTool[result.call.tool] ??= { tokens: 0, tokensSaved: 0 };
      const tallies = [total, total.byTool[result.call.tool] as Estimate["byTool"][string]];
      total.toolCalls++;
      for (const tally of tallies) tally.tokens += estimateTokens(text);
      for (const extension of cx.bundle.extensions) {
        const { tokensSaved = 0, stopped } = (await extension.estimate?.(result)) ?? {};
        // What Chela has compressed already would not be compressed twice.
        for (const tally of hashesIn(text).length > 0 ? [] : tallies) tally.tokensSaved += tokensSaved;
        if (stopped) total.stopped.push({ session: transcript.name, what: stopped });
      }
    }
  }
  return total;
}
