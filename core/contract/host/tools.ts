import type { Scope } from "../scope.ts";
import type { Tool } from "../tool.ts";

/**
 * What a call does, whatever the host calls the tool. `shell` starts a command, `process` polls or types into one
 * that runs, and `script` is Code Mode's program or the wait for it. `lookup` only reads, `catalog` finds other tools,
 * `plan` replaces the agent's own plan, and `settings` acts on the host itself. `agents` reaches sessions that this one
 * binds, and `handoff` sets one to work that it does not.
 */
export type ToolKind =
  | "read"
  | "list"
  | "write"
  | "shell"
  | "process"
  | "script"
  | "fetch"
  | "lookup"
  | "catalog"
  | "plan"
  | "settings"
  | "agents"
  | "handoff"
  | "other";

export interface FileChange {
  path: string;
  /** Absent when the whole file was written or patched. */
  oldText?: string;
  newText: string;
}

/** What the name and arguments of a call say. Paths are as the model wrote them. */
export interface CallFacts {
  kind: ToolKind;
  /** The file or folder that it reads or lists, or those that it writes. */
  paths: string[];
  /** What a `write` would put where. */
  changes: FileChange[];
  /** For `write`: a whole file, parts of one, or a patch to several. */
  writes?: "whole" | "parts" | "patch";
  /** For `shell`. */
  command?: string;
  workdir?: string;
  /** It ends the turn until subagents report. The host then calls the run aborted. */
  waits?: true;
}

export interface DescribedCall extends CallFacts {
  tool: string;
  params: Record<string, unknown>;
  /** A Code Mode script, which goes by the shell's name. */
  isScript?: boolean;
}

export type CallPlace = { on: "gateway" | "node" } | { on: "sandbox"; workdir: string };

export interface HostTools {
  /** The tool that runs a command. */
  shell: string;
  /** The program that it runs a command in on this machine, and the arguments that go before the command. */
  shellProgram(): string[];
  /** A call that someone asks about, without the host's wrapper around it. */
  describeAsked(tool: string, params: Record<string, unknown>): DescribedCall;
  /** Where a call would run. */
  placeOf(scope: Scope, call: DescribedCall): CallPlace;
  describe(tool: string, params: Record<string, unknown>): CallFacts;
  /** The same for a call in a transcript, which may be a Code Mode script. */
  describeRecorded(tool: string, params: Record<string, unknown>): CallFacts;
  /** How many characters of a result like `sample` a model may see. The host cuts the rest without keeping it. */
  resultCapChars(windowTokens?: number, sample?: string): number;
  /** Whether this tool's schema goes in every request to a `provider/model`. */
  isDirect(tool: Pick<Tool, "name" | "direct">, model?: string): boolean;
}
