/**
 * For the indexer and its parsers. V8's defaults spend CPU on compiling early and collecting in the background, which
 * suits a page that must not stutter; in a run of a few seconds that is a fifth of the cost.
 */
const BATCH_FLAGS = [
  "--single-threaded",
  "--no-incremental-marking",
  "--invocation-count-for-maglev=2000",
  "--invocation-count-for-turbofan=100000",
];

export const INDEXER_FLAGS = [...BATCH_FLAGS, "--max-semi-space-size=2"];

/** A larger young generation saves copying syntax trees, which is worth its memory only with much to read. */
export function parserFlags(sourceBytes: number): string[] {
  return [...BATCH_FLAGS, `--max-semi-space-size=${sourceBytes < 2 ** 20 ? 3 : 6}`, "--heap-growing-percent=20"];
}
