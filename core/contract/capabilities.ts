import type { Awaitable } from "../lib/values.ts";
import type { Notice } from "./host/gateway.ts";
import type { Scope } from "./scope.ts";
import type { ToolCall } from "./stages.ts";
import type { Tool } from "./tool.ts";

/** What one extension can ask of another, through `cx.capability(name)`. Any of them may be absent. */
/** What a turn did to one path, as the disk showed it. */
export interface FileEdit {
  what: "created" | "changed" | "deleted" | "moved" | "moved over";
  path: string;
  from?: string;
  /** Lines, for a text. */
  added?: number;
  removed?: number;
  patch?: string;
  /** False when it could be someone else's change. */
  sure: boolean;
  undone: boolean;
  /** Why it cannot be taken back. */
  unsaved?: string;
}

export interface NetChange {
  path: string;
  what: "created" | "changed" | "deleted" | "reverted";
}

export interface Capabilities {
  /** Saves what a call may change, and returns the files that it would destroy without a copy. */
  unsavable(call: ToolCall): Awaitable<{ path: string; why: string }[]>;
  /** What a conversation's turns since a time add up to, for each file or for the one at a real path. */
  changedFiles(scope: Scope, since: number, path?: string): NetChange[];
  /** What one run of a conversation, with its subagents, did to files. */
  fileEdits(sessionKey: string, runId: string, withPatch?: boolean): Awaitable<FileEdit[]>;
  /** A reply as it may be kept: where it was challenged, the fact in place of its claims. */
  checkedReply(sessionKey: string, reply: string): string;
  /** The facts that belie the claims of a session's last reply. `workedAlone` says that no other session did its work. */
  disputedClaims(sessionKey: string, reply: string, workedAlone: boolean): string | undefined;
  /** The first syntax error that a change to a file's text brought. */
  newSyntaxError(
    path: string,
    before: string,
    after: string,
  ): Awaitable<{ line: number; missing?: string } | undefined>;
  /** In their direct messages, or else under their next private reply, where a newer notice replaces one of its topic. */
  tellOwner(topic: string, notice: Notice): Promise<void>;
  /** What `headroom_retrieve` answers. */
  retrieve: Tool["call"];
  /** A file's definitions with their lines, or nothing while it is not indexed. */
  outline(scope: Scope, path: string): Awaitable<string | undefined>;
  /** A digest of a symbol's source, which changes when the symbol does. `null` when it is not there. */
  symbolVersion(project: string, symbol: string, file?: string): Awaitable<string | null | undefined>;
  /** The pinned facts that this scope may read, one per entry. */
  pinnedFacts(scope: Scope): Awaitable<string[]>;
  /** The open plan as Markdown, or nothing when no plan is open. */
  focusView(scope: Scope, budgetTokens: number): Awaitable<string | undefined>;
  /** How full a session is, oldest reading first. */
  pressure(sessionKey: string): PressureReading[];
  /** What a scope may do and spend. It forbids nothing while it only observes. */
  policy(scope: Scope): Policy;
  /** Whether this turn, or the one that started it, has read text that was marked as hiding orders. */
  readHiddenOrders(scope: Scope): boolean;
  /** The latest calls that were stopped, or would have been while it only observes. Newest first. */
  stoppedCalls(limit: number): StoppedCall[];
  /** Every limit on a conversation, as `chela budget` lists them. `holder` is a session key, `agents/ID` or `gateway`. */
  budgets(sessionKey: string): { name: string; holder: string; unit: "tokens" | "usd"; used: number; limit: number }[];
  /** The net tokens saved since a time, as `chela report` counts them. */
  savings(since: number): Promise<Savings>;
  /** The tasks that a conversation started, or all of them. */
  delegatedTasks(sessionKey?: string): Awaitable<DelegatedTask[]>;
}

export interface StoppedCall {
  at: number;
  sessionKey?: string;
  tool: string;
  decision: "blocked" | "held" | "denied" | "observed";
  /** Absent for an incognito conversation. */
  summary?: string;
  reasons?: string[];
}

export interface Savings {
  netTokens: number;
  byCause: Record<string, number>;
  /** By session key. */
  bySession: Record<string, number>;
}

export interface PressureReading {
  at: number;
  stage: "normal" | "elevated" | "critical" | "stabilizing";
  usedTokens: number;
  budgetTokens: number;
  /** How many history steps the session has had. When it grows, earlier output may have left the view. */
  steps: number;
}

export interface Policy {
  mode: "auto" | "plan";
  allowsTool(tool: string): boolean;
  budgets: { name: string; unit: "tokens" | "usd"; used: number; limit: number; stopsWork: boolean }[];
}

export interface DelegatedTask {
  id: string;
  agentId: string;
  /** Its name in its graph, or the start of its prompt. */
  name: string;
  title: string;
  state: string;
  /** The state in plain words, as in "waiting for hotels". */
  words: { en: string; zh: string };
  workedMs: number;
  tokens?: number;
  costUsd?: number;
  /** Of its result, its question or its error, or else its current step. */
  firstLine: string;
  percent?: number;
  currentStep?: string;
}
