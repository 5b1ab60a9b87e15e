import type { Scope } from "../scope.ts";

/** Patterns of the host's tool policy. An empty `allow` allows all. */
export interface ToolLimits {
  allow: string[];
  deny: string[];
}

/** What the host lets one agent hand to another. */
export interface Delegation {
  /** The host's own tool for starting a subagent. */
  tool: string;
  /** The setting that lists whom an agent may start. */
  settingOf(agentId: string): string;
  /** Why the host would not let this session start that agent, if it would not. */
  refusal(from: Scope, target: string): string | undefined;
  maxDepth(agentId: string): number;
  /** What binds this turn, for its subagents. Nothing when it may not start any. */
  limitsOf(scope: Scope): ToolLimits | undefined;
  /** The folder of a skill that this agent can use. `rootDir` holds those that Chela ships. */
  skillOf(scope: Scope, name: string, rootDir: string): string | undefined;
}

export interface SubagentTurn {
  sessionKey: string;
  message: string;
  cwd?: string;
  /** Without tools, and with the least context. */
  bare?: boolean;
}

export type SubagentAnswer = { text: string } | { error: string };

export interface Subagents {
  /** One turn. The signal aborts the host's run, not only the wait for it. */
  run(turn: SubagentTurn, signal: AbortSignal): Promise<SubagentAnswer>;
  /** The host enforces them, also on that session's own subagents. */
  limit(sessionKey: string, limits: ToolLimits): Promise<void>;
}
