import { asRecord, asString, isRecord, textOf } from "../../../core/lib/index.ts";
import type { HostResult } from "../types.ts";
import { type Body, parseJson } from "./body.ts";
import { openFence } from "./fence.ts";

const LONG_CHARS = 40;
const MANY_ROWS = 12;
const MAX_DEPTH = 8;
const HANDED_OVER = ["output", "value", "error"];

/** The command output that the host cut down to `{ truncated, prefix }`, where the script returned one whole. */
function uncut(value: unknown, outputs: readonly string[]): string | undefined {
  const { truncated, prefix } = asRecord(value);
  if (truncated !== true || typeof prefix !== "string" || prefix.length < LONG_CHARS) return undefined;
  return outputs.findLast((output) => output.startsWith(prefix) || JSON.stringify(output).startsWith(prefix));
}

/** What a Code Mode script hands the model: each long string, and each long list as JSON. */
export function scriptBody(outer: HostResult, outputs: readonly string[]): Body | undefined {
  const fence = openFence(textOf(outer.content));
  const answer = asRecord(parseJson(fence.json) ?? outer.details);
  if (!asString(answer.status)) return undefined;

  const mapTexts = (replace: (text: string) => string): Record<string, unknown> => {
    const visit = (value: unknown, depth: number): unknown => {
      if (typeof value === "string") return value.length < LONG_CHARS ? value : replace(value);
      if (typeof value !== "object" || value === null) return value;
      const isBulk = depth > MAX_DEPTH || (Array.isArray(value) && value.length >= MANY_ROWS);
      const whole = uncut(value, outputs) ?? (isBulk ? JSON.stringify(value) : undefined);
      if (whole !== undefined) {
        const next = replace(whole);
        return next === whole ? value : next;
      }
      if (!isRecord(value)) return (value as unknown[]).map((item) => visit(item, depth + 1));
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item, depth + 1)]));
    };
    return Object.fromEntries(
      Object.entries(answer).map(([key, value]) => [key, HANDED_OVER.includes(key) ? visit(value, 0) : value]),
    );
  };

  const originals: string[] = [];
  mapTexts((text) => {
    originals.push(text);
    return text;
  });
  if (originals.length === 0) return undefined;
  return {
    originals,
    details: answer,
    shownChars: fence.limit,
    content(texts) {
      let next = 0;
      const text = fence.around(JSON.stringify(mapTexts(() => texts[next++] ?? "")));
      return [{ type: "text", text }, ...outer.content.filter((block) => block.type !== "text")];
    },
  };
}
