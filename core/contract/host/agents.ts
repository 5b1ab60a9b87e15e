import type { Scope } from "../scope.ts";

export interface Agents {
  ids(): string[];
  /** The agent that hears what is addressed to none. */
  defaultId(): string;
  workspaceOf(agentId: string): string;
  /** The real paths of the files that the host keeps in its workspaces, and will not run without. */
  ownFiles(): string[];
  runtimeOf(agentId: string, model?: string): AgentRuntime;
  /** How to show one of Chela's tools to an agent that the host's settings keep it from. Nothing when it is visible. */
  howToShow(agentId: string, tool: string): string | undefined;
  /** What a sandboxed session sees of this machine, its working folder first. Empty when its files are elsewhere. */
  mountsOf(scope: Scope): Mount[];
}

/** A folder in a sandbox. It hides whatever an outer one has in its place. */
export interface Mount {
  seenAs: string;
  /** Absent when it is not a folder of this machine. */
  path?: string;
}

/** How the host will run an agent, as far as its settings tell. */
export interface AgentRuntime {
  model?: string;
  runner: "embedded" | "codex" | "cli";
  /** The host may pick Codex by itself for this model, depending on the route and the sign-in. */
  maybeCodex: boolean;
  /** What to set for the embedded runner. */
  howToEmbed: string;
  codeMode: boolean | "auto";
  sandboxed: boolean;
}
