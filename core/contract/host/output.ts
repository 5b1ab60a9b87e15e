import type { ToolCall, ToolResult } from "../stages.ts";
import type { HostChange } from "./config.ts";

/** How the host runs commands, and how much of their output it passes on. */
export interface HostOutput {
  /** Why an agent's commands may never be wrapped in another, if they may not. */
  whyUnwrappable(agentId: string): string | undefined;
  /** Whether wrapping this call leaves the host's approvals as they were. */
  mayWrap(call: ToolCall): Promise<boolean>;
  /** The setting that lets the end of a long run through unwrapped. Nothing when it is in force. */
  settingForEnds(): Omit<HostChange, "reason"> | undefined;
  /** For a command that has ended: whether only a part of its output arrived, and the rest where the host has it. */
  endedRun(result: ToolResult): { isPart: boolean; whole?: string } | undefined;
  /** The host's own last line of a result, with the exit code that it states. */
  endingOf(text: string): { ending: string; exitCode?: number };
}
