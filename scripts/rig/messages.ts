import { countTokens } from "./tokens.ts";

const TOKENS_PER_MESSAGE = 4;
const TOKENS_PER_IMAGE = 1500;

/** The host's names for the formats. */
export type Api = "openai-completions" | "anthropic-messages" | "openai-responses" | "google-generative-ai" | "ollama";

/** What a provider turns a request down for. `bound` is a sound signature after a prefix that has changed. */
export type Rule = "pairing" | "signature" | "bound" | "shape" | "overflow";

export interface ModelMessage {
  role: "system" | "user" | "assistant" | "toolResult";
  text: string;
  toolCallId?: string;
  toolCalls: Required<ScriptedCall>[];
  /** What was sent back of the model's thinking. */
  thinking?: string;
  images?: number;
}

/** In tokens. `input` is what was neither read from the cache nor written to it. */
export interface Usage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** A request as the model reads it, whatever its wire format. */
export interface ModelRequest {
  model: string;
  messages: ModelMessage[];
  tools: { name: string; description?: string; parameters?: Record<string, unknown> }[];
  /** Messages and tool definitions together. */
  tokens: number;
  /** It was above the model's window, and was refused. */
  overflow: boolean;
  api?: Api;
  refused?: { rule: Rule; message: string };
  /** How many messages the server dropped in silence. They are not in `messages`. */
  truncated?: number;
  usage?: Usage;
}

export interface ScriptedCall {
  id?: string;
  name: string;
  arguments: Record<string, unknown>;
}

export interface Reply {
  text?: string;
  /** A model that signs its thinking and is asked to think does so without this too. */
  thinking?: string;
  toolCalls?: ScriptedCall[];
  /** In the words of chat completions. */
  finishReason?: string;
}

export type Respond = (request: ModelRequest) => Reply | Promise<Reply>;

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

export function promptTokens({ tools, messages }: Pick<ModelRequest, "tools" | "messages">): number {
  const toolTokens = tools.length > 0 ? messageTokens({ text: JSON.stringify(tools) }) : 0;
  const size = (message: ModelMessage): number =>
    messageTokens(message) + countTokens(message.thinking ?? "") + (message.images ?? 0) * TOKENS_PER_IMAGE;
  return messages.reduce((total, message) => total + size(message), toolTokens);
}
