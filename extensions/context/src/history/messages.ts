import { asRecord, asString, estimateTokens, textOf } from "../../../../core/lib/index.ts";
import type { HostMessage } from "../../../../core/sdk.ts";

const TOKENS_PER_MESSAGE = 4;
const TOKENS_PER_IMAGE = 1500;

export type Message = HostMessage;
export type Block = Record<string, unknown>;

export interface Call {
  id: string;
  name: string;
  args: Record<string, unknown>;
}

export function blocksOf({ content }: Message): Block[] {
  return Array.isArray(content) ? content.map(asRecord) : [];
}

/** An assistant's calls, with the host's `tool_call` wrapper taken off. */
export function callsOf(message: Message): Call[] {
  if (message.role !== "assistant") return [];
  return blocksOf(message).flatMap((block) => {
    if (block.type !== "toolCall") return [];
    const [id, name, args] = [String(block.id), String(block.name), asRecord(block.arguments)];
    const inner = name === "tool_call" ? asString(args.id) : undefined;
    return inner ? { id, name: inner, args: asRecord(args.args) } : { id, name, args };
  });
}

export function stringsIn(value: unknown): string[] {
  if (value === null || value === undefined) return [];
  return typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [String(value)];
}

/** A message's own words, whatever its role. */
export function wordsOf(message: Message): string {
  return (
    asString(message.summary) ?? (textOf(message.content) || stringsIn([message.command, message.output]).join("\n"))
  );
}

/** What a model reads of a message, thinking aside. */
export function readableText(message: Message): string {
  return [wordsOf(message), ...callsOf(message).flatMap((call) => [call.name, ...stringsIn(call.args)])].join("\n");
}

export function imagesIn(message: Message): number {
  return blocksOf(message).filter((block) => block.type === "image").length;
}

export function tokensOf(message: Message, images = imagesIn(message)): number {
  const thinking = blocksOf(message).map((block) => asString(block.thinking) ?? "");
  const text = estimateTokens(readableText(message)) + estimateTokens(thinking.join(""));
  return text + images * TOKENS_PER_IMAGE + TOKENS_PER_MESSAGE;
}

export function hasFailed(result: Message): boolean {
  const { exitCode, status } = asRecord(result.details);
  return (
    result.isError === true ||
    status === "error" ||
    status === "blocked" ||
    (typeof exitCode === "number" && exitCode !== 0)
  );
}

/**
 * Whether a thinking block has a signature that its provider checks. Chat-completion providers put a field
 * name there, and the Responses API a self-contained item.
 */
export function isSignedThinking(block: Block): boolean {
  if (block.type === "redacted_thinking") return true;
  const signature = block.type === "thinking" && asString(block.thinkingSignature ?? block.signature);
  return !!signature && !/^(?:\{|reasoning(?:_\w+)?$)/.test(signature);
}

/** Claude binds its thinking to all that came before it from version 5.1 on. Others sign the thinking alone. */
export function hasBoundThinking(message: Message): boolean {
  const [, major, minor = 0] =
    /(?:opus|sonnet|haiku|fable|mythos)-(\d\d?)\b(?:[-.](\d)\b)?/i.exec(`${message.model}`) ?? [];
  return Number(`${major}.${minor}`) > 5 && blocksOf(message).some(isSignedThinking);
}
