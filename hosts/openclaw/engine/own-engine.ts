// A model of what the host does to a session that its own engine runs, for the report to compare with.
import type { OwnEngine } from "../../../core/sdk.ts";

/** The host reserves this much of a window, and keeps as much of the latest history. */
const RESERVE_TOKENS = 20_000;
/** The host's `forceFlushTranscriptBytes`. */
const FLUSH_BYTES = 2 * 1024 * 1024;
/** A call stores its text, two messages' ids and usage, and a `cache-ttl` event with a hash of each result in view. */
const STORED_BYTES = { perToken: 4, perCall: 1200, perResultInView: 100 };

/** A turn loads only the newest stored events. */
export const loadLimits = (windowTokens: number): { maxBytes: number; maxEvents: number } => ({
  maxBytes: Math.min(2 ** 26, Math.max(1024, Math.floor(windowTokens * 8))),
  maxEvents: 10_000,
});

type Call = { tokens: number; bytes: number };

/** Takes the oldest calls out until the rest fit `room`, and returns their tokens. */
function dropOldest(calls: Call[], unit: keyof Call, room: number): number {
  let [over, dropped] = [calls.reduce((sum, call) => sum + call[unit], -room), 0];
  while (over > 0) {
    const call = calls.shift() as Call;
    over -= call[unit];
    dropped += call.tokens;
  }
  return dropped;
}

export function ownEngine(): OwnEngine {
  const loaded: Call[] = [];
  let [storedBytes, hasFlushed] = [0, false];
  return {
    compaction(windowTokens) {
      const reserve = Math.min(RESERVE_TOKENS, windowTokens / 4);
      return { at: windowTokens - reserve, kept: reserve };
    },
    store(tokens) {
      const { perToken, perCall, perResultInView } = STORED_BYTES;
      const bytes = tokens * perToken + perCall + loaded.length * perResultInView;
      loaded.push({ tokens, bytes });
      storedBytes += bytes;
    },
    beginTurn(windowTokens) {
      const flushes = !hasFlushed && storedBytes >= FLUSH_BYTES;
      hasFlushed ||= flushes;
      return { dropped: dropOldest(loaded, "bytes", loadLimits(windowTokens).maxBytes), flushes };
    },
    compact(kept) {
      dropOldest(loaded, "tokens", kept);
      const flushes = !hasFlushed;
      [storedBytes, hasFlushed] = [0, false];
      return { flushes };
    },
  };
}
