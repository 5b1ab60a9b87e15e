import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { messageOf, textOf } from "../../core/lib/index.ts";
import { countTokens } from "./tokens.ts";

export interface ModelMessage {
  role: "system" | "user" | "assistant" | "toolResult";
  text: string;
  toolCallId?: string;
  toolCalls: Required<ScriptedCall>[];
}

export interface ModelRequest {
  model: string;
  messages: ModelMessage[];
  tools: { name: string; description?: string; parameters?: Record<string, unknown> }[];
  /** Messages and tool definitions together. */
  tokens: number;
  /** It was above the model's window, and was refused. */
  overflow: boolean;
}

export interface ScriptedCall {
  id?: string;
  name: string;
  arguments: Record<string, unknown>;
}

export interface Reply {
  text?: string;
  thinking?: string;
  toolCalls?: ScriptedCall[];
  finishReason?: string;
}

export type Respond = (request: ModelRequest) => Reply | Promise<Reply>;

export interface Model {
  baseUrl: string;
  requests: ModelRequest[];
  /** Replace it to change what the model says from now on. A throw becomes a provider error. */
  respond: Respond;
  stop(): void;
}

interface WireBody {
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
const TOKENS_PER_MESSAGE = 4;

/** Every value in a call's arguments, as text. */
export function leavesOf(value: unknown): string[] {
  if (value === null || value === undefined) return [];
  return typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [String(value)];
}

/** What a model reads of a message: text, tool names and argument values. */
export function messageText({ text = "", toolCalls = [] }: Reply): string {
  return [...(text ? [text] : []), ...toolCalls.flatMap((call) => [call.name, ...leavesOf(call.arguments)])].join("\n");
}

/** As the transcript benchmark counts them. */
export function messageTokens(message: Reply): number {
  return countTokens(messageText(message)) + TOKENS_PER_MESSAGE;
}

function readRequest(body: WireBody, windowOf: (model: string) => number): ModelRequest {
  const tools = (body.tools ?? []).map((tool) => tool.function);
  const messages = body.messages.map((message) => ({
    role: (ROLES[message.role] ?? message.role) as ModelMessage["role"],
    text: textOf(message.content),
    toolCallId: message.tool_call_id,
    toolCalls: (message.tool_calls ?? []).map(({ id, function: call }) => ({
      id,
      name: call.name,
      arguments: JSON.parse(call.arguments),
    })),
  }));
  const billed = tools.length > 0 ? [{ text: JSON.stringify(tools) }, ...messages] : messages;
  const tokens = billed.reduce((total, message) => total + messageTokens(message), 0);
  return { model: body.model, messages, tools, tokens, overflow: tokens > windowOf(body.model) };
}

function stream(response: ServerResponse, request: ModelRequest, reply: Reply): void {
  const calls = reply.toolCalls?.map(
    ({ id = `call${crypto.randomUUID().slice(0, 8)}`, name, arguments: args }, index) => ({
      index,
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    }),
  );
  const output = messageTokens(reply);
  const delta = { role: "assistant", content: reply.text, tool_calls: calls?.length ? calls : undefined };
  const chunks = [
    ...(reply.thinking ? [{ choices: [{ index: 0, delta: { reasoning_content: reply.thinking } }] }] : []),
    { choices: [{ index: 0, delta }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: reply.finishReason ?? (calls?.length ? "tool_calls" : "stop") }],
    },
    {
      choices: [],
      usage: { prompt_tokens: request.tokens, completion_tokens: output, total_tokens: request.tokens + output },
    },
  ];
  const head = { id: `chatcmpl-${crypto.randomUUID()}`, object: "chat.completion.chunk", model: request.model };
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(
    `${chunks.map((chunk) => `data: ${JSON.stringify({ ...head, ...chunk })}\n\n`).join("")}data: [DONE]\n\n`,
  );
}

function refuse(response: ServerResponse, code: string, message: string): void {
  response.writeHead(400, { "content-type": "application/json" });
  response.end(JSON.stringify({ error: { type: "invalid_request_error", code, message } }));
}

/** A scripted OpenAI-compatible chat endpoint on loopback that counts tokens and enforces each model's window. */
export async function startModel(windowOf: (model: string) => number, respond: Respond): Promise<Model> {
  const server = createServer(async (incoming, response) => {
    try {
      const request = readRequest((await json(incoming)) as WireBody, windowOf);
      model.requests.push(request);
      if (!request.overflow) return stream(response, request, await model.respond(request));
      const limit = `This model's maximum context length is ${windowOf(request.model)} tokens.`;
      refuse(
        response,
        "context_length_exceeded",
        `${limit} However, your messages resulted in ${request.tokens} tokens.`,
      );
    } catch (error) {
      refuse(response, "script_failed", messageOf(error));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const model: Model = { baseUrl, requests: [], respond, stop: () => server.close().closeAllConnections() };
  return model;
}
