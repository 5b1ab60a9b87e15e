import { countTokens as count } from "gpt-tokenizer/encoding/o200k_base";
import { LRUCache } from "lru-cache";

const counts = new LRUCache<string, number>({
  max: 5000,
  memoMethod: (text) => count(text, { disallowedSpecial: new Set() }),
});

/** Exact o200k tokens. Each request repeats the last one's messages, so counts are remembered. */
export function countTokens(text: string): number {
  return counts.memo(text);
}
