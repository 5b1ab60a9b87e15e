import { isDeepStrictEqual } from "node:util";
import { asRecord, textOf } from "../../../core/lib/index.ts";
import type { HostResult } from "../types.ts";
import { type Body, parseJson, plainBody } from "./body.ts";
import { openFence } from "./fence.ts";

const SHORT_CHARS = 200;

/** Most tools repeat their text in `details`, which the envelope shows too. A rewrite must not leave that copy. */
function withoutCopies({ details, originals }: Body): Record<string, unknown> {
  const parsed = originals.map(parseJson);
  const isCopy = (value: unknown): boolean =>
    typeof value === "string"
      ? originals.some((text) => text === value || (value.length > SHORT_CHARS && text.includes(value.trim())))
      : typeof value === "object" && parsed.some((each) => isDeepStrictEqual(each, value));
  if (isCopy(details)) return {};
  const isInText = (key: string, value: unknown): boolean =>
    isCopy(value) ||
    parsed.some((each) => isDeepStrictEqual(asRecord(each)[key], value)) ||
    // An MCP tool's structured answer arrives as text under this heading.
    (key === "structuredContent" && originals.some((text) => text.startsWith("structuredContent:")));
  return Object.fromEntries(Object.entries(details).filter(([key, value]) => !isInText(key, value)));
}

/**
 * The real tool's result inside `{ tool, result }`. `remembered` stands in when the host cut both text and details.
 * The text of a tool of ours is its whole answer, so it needs no envelope.
 */
export function toolCallBody(
  outer: HostResult,
  remembered: Record<string, unknown>,
  isOurs: boolean,
): Body | undefined {
  const fence = openFence(textOf(outer.content));
  const kept = asRecord(outer.details);
  const payload = "result" in kept ? kept : asRecord(parseJson(fence.json));
  const result = "result" in payload ? asRecord(payload.result) : remembered;
  if (!Array.isArray(result.content)) return undefined;

  const inner = plainBody(result as unknown as HostResult);
  const { id, name, source } = asRecord(payload.tool);
  return {
    ...inner,
    shownChars: fence.limit,
    repeatsItself: isOurs,
    content(texts) {
      if (isOurs) return [{ type: "text", text: fence.around(texts.join("\n")) }];
      const rewritten = { ...result, content: inner.content(texts), details: withoutCopies(inner) };
      const text = fence.around(JSON.stringify({ tool: { id, name, source }, result: rewritten }));
      return [{ type: "text", text }, ...outer.content.filter((block) => block.type !== "text")];
    },
  };
}
