import { textOf } from "../../../core/lib/index.ts";
import { type ModelRequest, messageTokens } from "../messages.ts";
import { type Body, blocksOf, messagesOf, toolOf, turnsOf } from "./anthropic-blocks.ts";
import { BreakpointCache, marksOf } from "./anthropic-cache.ts";
import { Signer } from "./anthropic-thinking.ts";
import { callsIn, events, newId, Refusal, said, unpaired, type Wire } from "./wire.ts";

const MAX_BREAKPOINTS = 4;

function checkShape(body: Body): void {
  const turns = turnsOf(body);
  const blocks = [...(body.tools ?? []), ...blocksOf(body.system), ...turns.flatMap((turn) => turn.blocks)];
  const marks = blocks.flatMap(marksOf).length;
  if (marks > MAX_BREAKPOINTS)
    throw new Refusal("shape", `A maximum of 4 blocks with cache_control may be provided. Found ${marks}.`);
  if (turns.length === 0 || body.messages.some(({ content }) => content.length === 0))
    throw new Refusal("shape", "messages: all messages must have non-empty content");
  if (blocks.some(({ type, text }) => type === "text" && !text?.trim()))
    throw new Refusal("shape", "messages: text content blocks must contain non-whitespace text");
  if (turns.at(-1)?.role === "assistant" && body.thinking)
    throw new Refusal("shape", "The conversation must end with a user message.");
}

function checkPairing(body: Body, { messages }: ModelRequest): void {
  const ids = messages.flatMap(({ toolCalls }) => toolCalls.map(({ id }) => id));
  if (new Set(ids).size < ids.length) throw new Refusal("pairing", "messages: `tool_use` ids must be unique");
  const inOrder = turnsOf(body).flatMap(({ role, blocks }) =>
    role === "user" ? blocks.flatMap((block) => messagesOf(role, [block])) : messagesOf(role, blocks),
  );
  const fault = unpaired(inOrder);
  if (!fault) return;
  const message =
    "call" in fault
      ? `\`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${fault.call}`
      : `unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${fault.result}`;
  throw new Refusal("pairing", message);
}

/** Anthropic Messages, as a proxy route sees it. `now` is the cache's clock. */
export function anthropic(now: () => number): Wire<Body> {
  const [cache, signer] = [new BreakpointCache(), new Signer()];
  return {
    api: "anthropic-messages",
    path: /\/v1\/messages$/,
    contentType: "text/event-stream",
    read: ({ model, tools = [], system, messages }) => ({
      model,
      tools: tools.map(toolOf),
      messages: [
        ...(system ? [said("system", textOf(system))] : []),
        ...messages.flatMap(({ role, content }) => messagesOf(role, blocksOf(content))),
      ],
    }),
    check(body, request, window) {
      checkShape(body);
      checkPairing(body, request);
      signer.check(body);
      if (request.tokens > window)
        throw new Refusal("overflow", `prompt is too long: ${request.tokens} tokens > ${window} maximum`);
    },
    answer(body, request, reply) {
      const thinks = body.thinking !== undefined && body.thinking.type !== "disabled";
      const { text, thinking = "Let me think." } = reply;
      const calls = callsIn(reply, "toolu_");
      const blocks: object[][] = calls.map(({ id, name, arguments: args }) => [
        { type: "tool_use", id, name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(args) },
      ]);
      if (text)
        blocks.unshift([
          { type: "text", text: "" },
          { type: "text_delta", text },
        ]);
      if (thinks)
        blocks.unshift([
          { type: "thinking", thinking: "", signature: "" },
          { type: "thinking_delta", thinking },
          { type: "signature_delta", signature: signer.sign(body, thinking) },
        ]);
      const { written, ...billed } = cache.bill(body, request.tokens, now());
      request.usage = { ...billed, output: messageTokens(reply) };
      const usage = {
        input_tokens: billed.input,
        cache_read_input_tokens: billed.cacheRead,
        cache_creation_input_tokens: billed.cacheWrite,
        cache_creation: { ephemeral_5m_input_tokens: written["5m"], ephemeral_1h_input_tokens: written["1h"] },
        output_tokens: request.usage.output,
      };
      const reason = reply.finishReason === "length" ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
      const message = { id: newId("msg_"), type: "message", role: "assistant", model: body.model, content: [] };
      return events([
        { type: "message_start", message: { ...message, usage: { ...usage, output_tokens: 1 } } },
        ...blocks.flatMap(([start, ...deltas], index) => [
          { type: "content_block_start", index, content_block: start },
          ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
          { type: "content_block_stop", index },
        ]),
        { type: "message_delta", delta: { stop_reason: reason }, usage },
        { type: "message_stop" },
      ]);
    },
    error: (message) => ({ type: "error", error: { type: "invalid_request_error", message } }),
  };
}
