import type { Tool } from "../tool.ts";

/**
 * What a call does, whatever the host calls the tool. `shell` starts a command, `process` polls or types into one
 * that runs, and `script` is Code Mode's program or the wait for it.
 */
export type ToolKind = "read" | "list" | "write" | "shell" | "process" | "script" | "fetch" | "other";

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
  /** For `shell`. */
  command?: string;
  workdir?: string;
}

export interface HostTools {
  describe(tool: string, params: Record<string, unknown>): CallFacts;
  /** The same for a call in a transcript, which may be a Code Mode script. */
  describeRecorded(tool: string, params: Record<string, unknown>): CallFacts;
  /** How many characters of a result like `sample` a model may see. The host cuts the rest without keeping it. */
  resultCapChars(windowTokens?: number, sample?: string): number;
  /** Whether this tool's schema goes in every request to a `provider/model`. */
  isDirect(tool: Pick<Tool, "name" | "direct">, model?: string): boolean;
}
