/**
 * For the indexer and its parsers. V8's defaults spend CPU on compiling early and collecting in the background, which
 * suits a page that must not stutter; in a run of a few seconds that is a fifth of the cost.
 */
export const BATCH_FLAGS = [
  "--single-threaded-gc",
  "--no-incremental-marking",
  "--invocation-count-for-maglev=2000",
  "--invocation-count-for-turbofan=100000",
];
