import { isRecord } from "../../../core/lib/index.ts";
import { type ModelMessage, type ModelRequest, messageTokens, promptTokens } from "../messages.ts";
import { callsIn, Refusal, said, type Wire } from "./wire.ts";

interface Body {
  model: string;
  tools?: { function: ModelRequest["tools"][number] }[];
  messages: {
    role: string;
    content?: string;
    images?: string[];
    tool_call_id?: string;
    tool_calls?: { id?: string; function: { name: string; arguments: Record<string, unknown> } }[];
  }[];
  options?: { num_ctx?: number };
  truncate?: boolean;
}

/** As the server does it: the oldest messages go, but never a system message or the last one. */
function truncate(request: ModelRequest, window: number): void {
  while (request.tokens > window) {
    const oldest = request.messages.slice(0, -1).findIndex(({ role }) => role !== "system");
    if (oldest < 0) break;
    request.messages.splice(oldest, 1);
    request.truncated = (request.truncated ?? 0) + 1;
    request.tokens = promptTokens(request);
  }
  request.tokens = Math.min(request.tokens, window);
}

/** Ollama's own API. An old server, for which `isOld` holds, ignores `truncate: false`. */
export function ollama(isOld: (model: string) => boolean): Wire<Body> {
  return {
    api: "ollama",
    path: /\/api\/chat$/,
    contentType: "application/x-ndjson",
    read: ({ model, tools = [], messages }) => ({
      model,
      tools: tools.map((tool) => tool.function),
      messages: messages.map(({ role, content = "", images, tool_call_id: toolCallId, tool_calls: calls = [] }, at) =>
        said(role === "tool" ? "toolResult" : (role as ModelMessage["role"]), content, {
          ...(role === "tool" && { toolCallId: toolCallId ?? String(at) }),
          images: images?.length,
          toolCalls: calls.map(({ id = "", function: call }) => ({ id, ...call })),
        }),
      ),
    }),
    check(body, request, largest) {
      if (body.messages.some(({ content = "" }) => typeof content !== "string"))
        throw new Refusal("shape", "json: cannot unmarshal into ChatRequest.messages.content of type string");
      if (request.messages.some(({ toolCalls }) => toolCalls.some((call) => !isRecord(call.arguments))))
        throw new Refusal("shape", "json: cannot unmarshal into ChatRequest.messages.tool_calls.function.arguments");
      const window = Math.min(largest, body.options?.num_ctx ?? largest);
      if (request.tokens > window && body.truncate === false && !isOld(body.model))
        throw new Refusal("overflow", "the input length exceeds the context length");
      truncate(request, window);
    },
    answer({ model }, request, reply) {
      request.usage = { input: request.tokens, cacheRead: 0, cacheWrite: 0, output: messageTokens(reply) };
      const calls = callsIn(reply, "call_").map(({ id, ...call }) => ({ id, function: call }));
      const message = { role: "assistant", content: reply.text ?? "", thinking: reply.thinking };
      const counts = { prompt_eval_count: request.tokens, eval_count: request.usage.output };
      const reason = reply.finishReason === "length" ? "length" : "stop";
      return [
        { message: { ...message, tool_calls: calls.length > 0 ? calls : undefined }, done: false },
        { message: { role: "assistant", content: "" }, done: true, done_reason: reason, ...counts },
      ]
        .map((line) => `${JSON.stringify({ model, created_at: new Date().toISOString(), ...line })}\n`)
        .join("");
    },
    error: (error) => ({ error }),
  };
}
