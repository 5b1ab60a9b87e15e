import { setFlagsFromString } from "node:v8";

// The young generation's size is Node's own documented option. Left alone, an index takes a third more memory.
export const INDEXER_FLAGS = ["--max-semi-space-size=2"];

/** A larger young generation saves copying syntax trees, which is worth its memory only with much to read. */
export function parserFlags(sourceBytes: number): string[] {
  return [`--max-semi-space-size=${sourceBytes < 2 ** 20 ? 3 : 6}`];
}

/**
 * In a run of a few seconds, most optimised code never earns back its compilation. These are set from inside, where
 * a V8 that does not know a flag only warns; on the command line it would stop Node from starting.
 */
export function optimiseLate(): void {
  setFlagsFromString("--invocation-count-for-maglev=3000");
  setFlagsFromString("--invocation-count-for-turbofan=100000");
}
