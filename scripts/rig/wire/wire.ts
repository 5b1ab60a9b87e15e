import { createHash } from "node:crypto";
import type { Api, ModelMessage, ModelRequest, Reply, Rule, ScriptedCall } from "../messages.ts";

export class Refusal extends Error {
  readonly rule: Rule;
  readonly code?: string;

  constructor(rule: Rule, message: string, code?: string) {
    super(message);
    this.rule = rule;
    this.code = code;
  }
}

/** One provider's protocol. It remembers what the provider does: its cache, and what it has signed. */
export interface Wire<Body> {
  api: Api;
  path: RegExp;
  contentType: string;
  read(body: Body, path: string): Pick<ModelRequest, "model" | "messages" | "tools">;
  /** Throws a `Refusal` where the provider would refuse. */
  check(body: Body, request: ModelRequest, window: number): void;
  /** Sets the request's `usage`, and returns the stream. */
  answer(body: Body, request: ModelRequest, reply: Reply): string;
  error(message: string, code?: string): unknown;
}

export const digestOf = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

export const newId = (prefix: string): string => prefix + crypto.randomUUID().replaceAll("-", "").slice(0, 24);

export function said(role: ModelMessage["role"], text: string, more: Partial<ModelMessage> = {}): ModelMessage {
  return { role, text, toolCalls: [], ...more };
}

export function callsIn({ toolCalls = [] }: Reply, idPrefix: string): Required<ScriptedCall>[] {
  return toolCalls.map((call) => ({ ...call, id: call.id ?? newId(idPrefix) }));
}

/** Server-sent events, named after their `type` where they have one. */
export function events(list: Record<string, unknown>[]): string {
  return list
    .map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
    .join("");
}

/** What is wrong, unless each call has exactly one result, directly after its message. */
export function unpaired(messages: readonly ModelMessage[]): { call: string } | { result: string } | undefined {
  let open: string[] = [];
  for (const { role, toolCallId = "", toolCalls } of messages) {
    if (role === "toolResult" && !open.includes(toolCallId)) return { result: toolCallId };
    if (role !== "toolResult" && open[0]) break;
    open = role === "toolResult" ? open.toSpliced(open.indexOf(toolCallId), 1) : toolCalls.map(({ id }) => id);
  }
  return open[0] ? { call: open[0] } : undefined;
}
