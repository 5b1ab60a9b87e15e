import type { Route, Waiter } from "../scope.ts";
import type { Subagents } from "./delegation.ts";

/** What only a running host can do. */
export interface Gateway {
  log(line: string, level?: "info" | "warn"): void;
  subagents: Subagents;
  /** How to end a transcript's run. The first call takes long, so make it before a run may have to end. */
  aborter(): Promise<(sessionId: string) => unknown>;
  /** How to give a running turn a message before its next model call; false when it is not taken. Load it early too. */
  steerer(): Promise<(sessionId: string, text: string) => boolean>;
  /** False once the host has deleted or pruned the conversation. */
  hasSession(sessionKey: string): boolean;
  /**
   * Starts a turn in a conversation, after any that is running, with `message` as its prompt. With a `waiter` the reply
   * goes to that chat, and without one the turn is a heartbeat. Wake a subagent's root, since its own run has ended.
   */
  wake(sessionKey: string, message: string, waiter?: Waiter): void;
  /** Sends Chela's own words to a chat, without a model. */
  tell(route: Route, notice: Notice): Promise<void>;
  /** The owner's direct messages. Nothing when the owner has only web chat. */
  ownersRoute(): Route | undefined;
}

export interface Notice {
  text: string;
  /** Runs a slash command as whoever presses it. */
  button?: { label: string; command: string };
}
