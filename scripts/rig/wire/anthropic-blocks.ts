import { textOf } from "../../../core/lib/index.ts";
import type { ModelMessage, ModelRequest } from "../messages.ts";
import { said } from "./wire.ts";

export interface Block {
  type?: string;
  text?: string;
  thinking?: string;
  signature?: string;
  id?: string;
  name?: string;
  description?: string;
  input?: Record<string, unknown>;
  input_schema?: Record<string, unknown>;
  tool_use_id?: string;
  content?: Content;
  cache_control?: { ttl?: "5m" | "1h" };
}

type Content = string | Block[];

export interface Body {
  model: string;
  system?: Content;
  tools?: Block[];
  thinking?: { type: string };
  messages: { role: ModelMessage["role"]; content: Content }[];
}

export interface Turn {
  role: ModelMessage["role"];
  blocks: Block[];
}

export const blocksOf = (content: Content = []): Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

/** The API joins neighbours of one role. */
export function turnsOf({ messages }: Body): Turn[] {
  const turns: Turn[] = [];
  for (const { role, content } of messages) {
    if (turns.at(-1)?.role !== role) turns.push({ role, blocks: [] });
    turns.at(-1)?.blocks.push(...blocksOf(content));
  }
  return turns;
}

/** The same for two spellings of a block, and wherever the cache markers are. */
export function plain({ cache_control: _, content, ...block }: Block): Block {
  return content === undefined ? block : { ...block, content: blocksOf(content).map(plain) };
}

export const toolOf = ({ name = "", description, input_schema }: Block): ModelRequest["tools"][number] => ({
  name,
  description,
  parameters: input_schema,
});

function imagesOf(blocks: Block[]): Partial<ModelMessage> {
  const images = blocks.filter(({ type }) => type === "image").length;
  return images > 0 ? { images } : {};
}

export function messagesOf(role: ModelMessage["role"], blocks: Block[]): ModelMessage[] {
  const only = (kind: string): Block[] => blocks.filter(({ type }) => type === kind);
  const results = only("tool_result").map(({ tool_use_id: toolCallId, content }) =>
    said("toolResult", textOf(content), { toolCallId, ...imagesOf(blocksOf(content)) }),
  );
  if (results.length === blocks.length) return results;
  const toolCalls = only("tool_use").map(({ id = "", name = "", input = {} }) => ({ id, name, arguments: input }));
  const thinking = only("thinking").map((block) => block.thinking);
  const thought = thinking.length > 0 ? { thinking: thinking.join("\n") } : {};
  return [...results, said(role, textOf(only("text")), { toolCalls, ...thought, ...imagesOf(blocks) })];
}
