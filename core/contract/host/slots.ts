import type { Check } from "../check.ts";
import type { HostChange } from "./config.ts";

/**
 * An estimate of what the host's own engine would do to one session, in tokens. To flush is to send a model the whole
 * prompt, uncached, so that it writes notes.
 */
export interface OwnEngine {
  /** The prompt at which it compacts before a turn, and the history that it then keeps. */
  compaction(windowTokens: number): { at: number; kept: number };
  /** A model call added this much to the history. */
  store(tokens: number): void;
  /** `dropped` is the oldest history that the turn no longer loads. */
  beginTurn(windowTokens: number): { dropped: number; flushes: boolean };
  compact(kept: number): { flushes: boolean };
}

/** The jobs that the host gives to one plugin at a time. */
export interface Slots {
  /** Whether the host asks Chela's `history` part what a model sees. */
  holdsHistory(): boolean;
  /** What would make it so. Another plugin keeps the job unless `replace` is set, and `say` then tells of it. */
  claimHistory(replace: boolean, say: (line: string) => void): HostChange[];
  /** Whether it is so, and then each way in which the host would make that part do less. */
  historyChecks(): Promise<Check[]>;
  /** A fresh one for each session. */
  ownEngine(): OwnEngine;
  /** The fewest turns that the owner may have limited this conversation's history to. */
  historyLimit(sessionKey: string): number | undefined;
  /** The plugin that remembers for the agents, unless that is the host's own or none. */
  recallPlugin(): string | undefined;
}
