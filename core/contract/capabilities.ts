import type { Awaitable } from "./extension.ts";
import type { Scope } from "./scope.ts";

/** What one extension can ask of another, through `app.capability(name)`. Any of them may be absent. */
export interface Capabilities {
  /** Code graph: a file's definitions with their lines, or nothing while it is not indexed. */
  outline(scope: Scope, path: string): Awaitable<string | undefined>;
  /** Code graph: a digest of a symbol's source, which changes when the symbol does. `null` when it is not there. */
  symbolVersion(project: string, symbol: string, file?: string): Awaitable<string | null | undefined>;
  /** Memory: the pinned facts that this scope may read, one per entry. */
  pinnedFacts(scope: Scope): Awaitable<string[]>;
  /** Board: the open plan as Markdown, or nothing when no plan is open. */
  focusView(scope: Scope, budgetTokens: number): Awaitable<string | undefined>;
  /** Context: how full a session is, oldest reading first. */
  pressure(sessionKey: string): PressureReading[];
  /** Guard: what a scope may do and spend. It forbids nothing while it only observes. */
  policy(scope: Scope): Policy;
  /** Team: the tasks that a conversation started, or all of them. */
  teamStatus(sessionKey?: string): Awaitable<TeamTask[]>;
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

export interface TeamTask {
  id: string;
  agentId: string;
  title: string;
  state: string;
  percent?: number;
  currentStep?: string;
}
