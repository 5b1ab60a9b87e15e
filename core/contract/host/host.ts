import type { KeyFacts } from "../scope.ts";
import type { HostMessage } from "../stages.ts";
import type { Agents } from "./agents.ts";
import type { HostConfigFile } from "./config.ts";
import type { Delegation } from "./delegation.ts";
import type { Gateway } from "./gateway.ts";
import type { Heartbeats } from "./heartbeats.ts";
import type { HostOutput } from "./output.ts";
import type { Slots } from "./slots.ts";
import type { HostTools } from "./tools.ts";

/** What the host knows and can do. Only its adapter, under `hosts/`, knows how. */
export interface Host {
  stateDir: string;
  config: HostConfigFile;
  agents: Agents;
  delegation: Delegation;
  heartbeats: Heartbeats;
  keys: SessionKeys;
  slots: Slots;
  tools: HostTools;
  output: HostOutput;
  /** Absent on the command line and over MCP. */
  gateway?: Gateway;
  /** Those in these JSON Lines files, or else every one that the host has stored. */
  transcripts(files: readonly string[]): Promise<Iterable<Transcript>>;
}

export interface SessionKeys {
  read(sessionKey: string): KeyFacts;
  /** The key of an agent's main conversation, or of another by name. */
  of(agentId: string, name?: string): string;
  /** Whether it is an agent's main conversation, or the one in which that conversation's heartbeat runs apart. */
  isMain(sessionKey: string): boolean;
  /** Whether it is kept for one person's direct messages. */
  isPersonal(sessionKey: string): boolean;
  ofSubagent(agentId: string, name: string): string;
  /** The name that `ofSubagent` was given. */
  subagentName(sessionKey: string): string | undefined;
  isKey(text: string): boolean;
  /** A thread's key need not say whether it is in a group. */
  isThread(sessionKey: string): boolean;
  /** Whether the host runs it for its own ends, as it does to review skills. `jobName` is that of its cron job. */
  isChore(sessionKey: string, jobName?: string): boolean;
}

export interface RecordedMessage extends HostMessage {
  /** On the result of a script or a wrapper: the real calls behind it. */
  nested?: { tool: string; params: Record<string, unknown>; exitCode?: number }[];
  /** On a script's result: the long texts in its answer. */
  handedOver?: readonly string[];
}

export interface Transcript {
  name: string;
  agentId: string;
  cwd?: string;
  messages: RecordedMessage[];
  /** Lines that are not JSON. */
  unreadable: number;
  /** Why one of the host's own files could not be read at all. */
  problem?: string;
}
