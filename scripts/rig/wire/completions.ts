import { textOf } from "../../../core/lib/index.ts";
import { type ModelMessage, type ModelRequest, messageTokens } from "../messages.ts";
import { events, Refusal, type Wire } from "./wire.ts";

interface Body {
  model: string;
  tools?: { function: ModelRequest["tools"][number] }[];
  messages: {
    role: string;
    content?: unknown;
    tool_call_id?: string;
    tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  }[];
}

const ROLES: Record<string, string> = { tool: "toolResult", developer: "system" };

/** Chat completions as a lenient compatible server speaks them: it enforces the window alone. */
export const completions: Wire<Body> = {
  api: "openai-completions",
  path: /\/chat\/completions$/,
  contentType: "text/event-stream",
  read: (body) => ({
    model: body.model,
    tools: (body.tools ?? []).map((tool) => tool.function),
    messages: body.messages.map((message) => ({
      role: (ROLES[message.role] ?? message.role) as ModelMessage["role"],
      text: textOf(message.content),
      toolCallId: message.tool_call_id,
      toolCalls: (message.tool_calls ?? []).map(({ id, function: call }) => ({
        id,
        name: call.name,
        arguments: JSON.parse(call.arguments),
      })),
    })),
  }),
  check(_, { tokens }, window) {
    if (tokens <= window) return;
    const message = `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens.`;
    throw new Refusal("overflow", message, "context_length_exceeded");
  },
  answer(_, request, reply) {
    const calls = reply.toolCalls?.map(
      ({ id = `call${crypto.randomUUID().slice(0, 8)}`, name, arguments: args }, index) => ({
        index,
        id,
        type: "function",
        function: { name, arguments: JSON.stringify(args) },
      }),
    );
    const [input, output] = [request.tokens, messageTokens(reply)];
    request.usage = { input, output, cacheRead: 0, cacheWrite: 0 };
    const delta = { role: "assistant", content: reply.text, tool_calls: calls?.length ? calls : undefined };
    const reason = reply.finishReason ?? (calls?.length ? "tool_calls" : "stop");
    const chunks = [
      ...(reply.thinking ? [{ choices: [{ index: 0, delta: { reasoning_content: reply.thinking } }] }] : []),
      { choices: [{ index: 0, delta }] },
      { choices: [{ index: 0, delta: {}, finish_reason: reason }] },
      { choices: [], usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output } },
    ];
    const head = { id: `chatcmpl-${crypto.randomUUID()}`, object: "chat.completion.chunk", model: request.model };
    return `${events(chunks.map((chunk) => ({ ...head, ...chunk })))}data: [DONE]\n\n`;
  },
  error: (message, code) => ({ error: { type: "invalid_request_error", code, message } }),
};
