import type { Subagents } from "./delegation.ts";

/** What only a running host can do. */
export interface Gateway {
  log(line: string, level?: "info" | "warn"): void;
  subagents: Subagents;
  /** How to end a transcript's run. The first call takes long, so make it before a run may have to end. */
  aborter(): Promise<(sessionId: string) => unknown>;
  /** False once the host has deleted or pruned the conversation. */
  hasSession(sessionKey: string): boolean;
  /**
   * Starts a turn in a conversation, or follows the one that is running, with `message` as a system event.
   * The turn's origin is `heartbeat`. Wake a subagent's root instead of the subagent, whose run has ended.
   */
  wake(sessionKey: string, message: string): void;
}
