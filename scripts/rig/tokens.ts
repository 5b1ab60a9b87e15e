import { countTokens as count } from "gpt-tokenizer/encoding/o200k_base";
import { setBounded } from "../../core/lib/values.ts";

const REMEMBERED_TEXTS = 5000;
const counts = new Map<string, number>();

/** Exact o200k tokens. Each request repeats the last one's messages, so counts are remembered. */
export function countTokens(text: string): number {
  return counts.get(text) ?? setBounded(counts, text, count(text, { disallowedSpecial: new Set() }), REMEMBERED_TEXTS);
}
