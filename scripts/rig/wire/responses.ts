import type { ModelMessage, ModelRequest } from "../messages.ts";
import { PrefixCache } from "./prefix-cache.ts";
import { callsIn, digestOf, events, newId, Refusal, said, type Wire } from "./wire.ts";

type Content = string | { type: string; text?: string }[];

interface Item {
  type?: string;
  id?: string;
  role?: string;
  status?: string;
  content?: Content;
  summary?: Content;
  encrypted_content?: string;
  call_id?: string;
  name?: string;
  arguments?: string;
  output?: Content;
}

interface Body {
  model: string;
  instructions?: string;
  input: Item[];
  tools?: ModelRequest["tools"];
  reasoning?: { effort?: string };
  previous_response_id?: string;
}

const wordsIn = (content: Content = ""): string =>
  typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []).join("\n");

function messagesOf(items: Item[]): ModelMessage[] {
  const messages: ModelMessage[] = [];
  for (const { type, role, content, call_id: id = "", name = "", arguments: args = "{}", output } of items) {
    if (type === "function_call_output") messages.push(said("toolResult", wordsIn(output), { toolCallId: id }));
    else if (role && role !== "assistant") messages.push(said(role === "user" ? role : "system", wordsIn(content)));
    else {
      if (messages.at(-1)?.role !== "assistant") messages.push(said("assistant", ""));
      const message = messages.at(-1) as ModelMessage;
      if (type === "function_call") message.toolCalls.push({ id, name, arguments: JSON.parse(args) });
      else if (type !== "reasoning") message.text += wordsIn(content);
    }
  }
  return messages;
}

function checkPairing(items: Item[]): void {
  const open = new Set<string | undefined>();
  for (const { type, call_id: id } of items) {
    if (type === "function_call") open.add(id);
    if (type === "function_call_output" && !open.delete(id))
      throw new Refusal("pairing", `No tool call found for function call output with call_id ${id}.`);
  }
  if (open.size > 0) throw new Refusal("pairing", `No tool output found for function call ${[...open][0]}.`);
}

function checkReasoning(items: Item[], reasoningOf: Map<string, string>): void {
  for (const [at, { type = "message", id = "", encrypted_content: sealed }] of items.entries()) {
    const needed = reasoningOf.get(id);
    const lacks = `Item '${id}' of type '${type}' was provided without its required`;
    if (needed && !items.slice(0, at).some((item) => item.id === needed))
      throw new Refusal("signature", `${lacks} 'reasoning' item: '${needed}'.`);
    if (type !== "reasoning") continue;
    const next = items[at + 1];
    if (next?.type !== "function_call" && next?.role !== "assistant")
      throw new Refusal("signature", `${lacks} following item.`);
    if (id && sealed !== undefined && sealed !== digestOf(id))
      throw new Refusal("signature", "The encrypted content could not be verified.", "invalid_encrypted_content");
  }
}

function eventsOf(item: Item, index: number): Record<string, unknown>[] {
  const at = { output_index: index, item_id: item.id };
  const part = { ...at, content_index: 0 };
  const empty = { reasoning: { summary: [] }, message: { content: [] }, function_call: { arguments: "" } };
  const deltas = {
    reasoning: [],
    message: [
      { type: "response.content_part.added", ...part, part: { type: "output_text", text: "", annotations: [] } },
      { type: "response.output_text.delta", ...part, delta: wordsIn(item.content) },
    ],
    function_call: [
      { type: "response.function_call_arguments.delta", ...at, delta: item.arguments },
      { type: "response.function_call_arguments.done", ...at, arguments: item.arguments },
    ],
  };
  const kind = item.type as keyof typeof deltas;
  return [
    { type: "response.output_item.added", ...at, item: { ...item, ...empty[kind], status: "in_progress" } },
    ...deltas[kind],
    { type: "response.output_item.done", ...at, item },
  ];
}

/** OpenAI Responses, over HTTP. */
export function responses(now: () => number): Wire<Body> {
  const cache = new PrefixCache();
  /** The reasoning item that each output item came with, by their ids. */
  const reasoningOf = new Map<string, string>();
  const stored = new Map<string | undefined, Item[]>();
  const itemsOf = (body: Body): Item[] => [...(stored.get(body.previous_response_id) ?? []), ...body.input];
  return {
    api: "openai-responses",
    path: /\/responses$/,
    contentType: "text/event-stream",
    read: (body) => ({
      model: body.model,
      tools: (body.tools ?? []).map(({ name, description, parameters }) => ({ name, description, parameters })),
      messages: [...(body.instructions ? [said("system", body.instructions)] : []), ...messagesOf(itemsOf(body))],
    }),
    check(body, { tokens }, window) {
      const previous = body.previous_response_id;
      if (previous && !stored.has(previous))
        throw new Refusal("shape", `Previous response with id '${previous}' not found.`, "previous_response_not_found");
      checkPairing(itemsOf(body));
      checkReasoning(itemsOf(body), reasoningOf);
      if (tokens > window)
        throw new Refusal(
          "overflow",
          "Your input exceeds the context window of this model.",
          "context_length_exceeded",
        );
    },
    answer(body, request, reply) {
      const { text, thinking = "Let me think." } = reply;
      const output: Item[] = callsIn(reply, "call_").map(({ id, name, arguments: args }) => ({
        ...{ type: "function_call", id: newId("fc_"), status: "completed" },
        ...{ call_id: id, name, arguments: JSON.stringify(args) },
      }));
      const content = [{ type: "output_text", text }];
      if (text) output.unshift({ type: "message", id: newId("msg_"), status: "completed", role: "assistant", content });
      if (body.reasoning && body.reasoning.effort !== "none" && output.length > 0) {
        const id = newId("rs_");
        for (const item of output) reasoningOf.set(item.id as string, id);
        const summary = [{ type: "summary_text", text: thinking }];
        output.unshift({ type: "reasoning", id, summary, encrypted_content: digestOf(id) });
      }
      request.usage = cache.bill(request, reply, now());
      const usage = {
        input_tokens: request.tokens,
        input_tokens_details: { cached_tokens: request.usage.cacheRead },
        output_tokens: request.usage.output,
        total_tokens: request.tokens + request.usage.output,
      };
      const response = { id: newId("resp_"), object: "response", model: body.model };
      stored.set(response.id, [...itemsOf(body), ...output]);
      return events([
        { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
        ...output.flatMap(eventsOf),
        { type: "response.completed", response: { ...response, status: "completed", output, usage } },
      ]);
    },
    error: (message, code) => ({ error: { type: "invalid_request_error", code, message } }),
  };
}
