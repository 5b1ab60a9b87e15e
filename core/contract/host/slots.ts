import type { Check } from "../check.ts";
import type { HostChange } from "./config.ts";

/** The jobs that the host gives to one plugin at a time. */
export interface Slots {
  /** Whether the host asks Chela's `history` part what a model sees. */
  holdsHistory(): boolean;
  /** What would make it so. Another plugin keeps the job unless `replace` is set, and `say` then tells of it. */
  claimHistory(replace: boolean, say: (line: string) => void): HostChange[];
  /** Whether it is so, and then each way in which the host would make that part do less. */
  historyChecks(): Promise<Check[]>;
  /** In tokens: the prompt at which the host's own engine compacts, and the history that it then keeps. */
  ownCompaction(windowTokens: number): { at: number; kept: number };
  /** The fewest turns that the owner may have limited this conversation's history to. */
  historyLimit(sessionKey: string): number | undefined;
  /** The plugin that remembers for the agents, unless that is the host's own or none. */
  recallPlugin(): string | undefined;
}
