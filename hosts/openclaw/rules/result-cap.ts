const WIDE = /[\u2e80-\ud7ff\uf900-\uffef]/g;

/**
 * How many characters of a result like `sample` the host lets a model see; it cuts the rest without keeping it. It has
 * a cap by window size and one by the window itself, and counts a Chinese, Japanese or Korean character as four in both.
 */
export function hostCapChars(windowTokens = 200_000, sample = ""): number {
  const wide = (sample.match(WIDE)?.length ?? 0) / (sample.length || 1);
  const bySize = windowTokens >= 200_000 ? 64_000 : windowTokens >= 100_000 ? 32_000 : 16_000;
  return Math.floor(Math.min(bySize / (1 + 3 * wide), windowTokens / (2 + 2 * wide)));
}

/** The host hands middleware this many characters, less one where that would split a pair. */
export const MIDDLEWARE_CHARS = 100_000;

export function isCutByHost(text: string): boolean {
  return text.length === MIDDLEWARE_CHARS || text.length === MIDDLEWARE_CHARS - 1;
}
