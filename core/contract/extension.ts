import type { Command } from "commander";
import type { OpenClawConfig, OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import type { App } from "../runtime/runtime.ts";
import type { Capabilities } from "./capabilities.ts";
import type { Migration } from "../lib/sqlite/migrate.ts";
import type { Erasure } from "../lib/sqlite/erasure.ts";
import type { JournalFilter } from "../services/journal.ts";
import type { Scope } from "./scope.ts";
import type { SettingsTable } from "./settings.ts";
import type { Stages, ToolResult } from "./stages.ts";
import type { Tool } from "./tool.ts";

export type HostApi = OpenClawPluginApi;
export type HostConfig = OpenClawConfig;
export type Awaitable<T> = T | Promise<T>;

/**
 * Everything that one extension is. The gateway loads descriptors several times at each start,
 * so a descriptor imports its heavy code with `import()`, inside the function that needs it, or through `lazy`.
 */
export interface Extension {
  /** Also the name of its settings table and the prefix of its SQL tables. */
  id: string;
  description: string;
  settings: readonly SettingsTable[];
  /** Position + 1 is the version. Released entries are never edited. */
  migrations?: readonly Migration[];
  tools?: readonly Tool[];
  /** Its folders under `skills/`, which go with it when it is packed alone. */
  skills?: readonly string[];
  /** Those of its tools that `chela mcp` serves, with a sentence that tells other agents when to use them. */
  mcp?: { tools: readonly string[]; instructions: string };
  stages?: Stages;
  /** A fault in its `call` stage asks the owner instead of letting the call through. */
  failsClosed?: boolean;
  /** Subcommands of `/chela`. */
  chat?: readonly ChatCommand[];
  /** Adds subcommands to the `chela` program. */
  commands?(program: Command, app: App): Awaitable<void>;
  /** What other extensions may ask of it. */
  offers?(app: App): Partial<Capabilities>;
  /** Lines for a bare `/chela`, about this scope only. */
  status?(app: App, scope: Scope): Awaitable<string[]>;
  /** Its part of `chela report`, from what it recorded in the journal. */
  report?(app: App, filter: JournalFilter): Awaitable<ReportPart>;
  /** For `chela estimate`: what it would have done with a recorded call. It stores nothing. */
  estimate?(app: App, result: ToolResult): Awaitable<{ tokensSaved?: number; stopped?: string } | undefined>;
  doctor?(app: App, config: HostConfig): Awaitable<Check[]>;
  /** The host settings that it needs; `chela setup` shows, writes and undoes them. */
  setup?(context: SetupContext): Awaitable<HostChange[]>;
  /** Runs once per gateway, in the copy that may start subagents. Returns how to stop. */
  service?(app: App, api: HostApi): Awaitable<() => Awaitable<void>>;
  /** For host surfaces that only this extension uses. Never tool hooks or middleware: those are `stages`. */
  attach?(app: App, api: HostApi): void;
  /** Removes what it kept of a conversation that the host deleted. */
  forget?(app: App, sessionKey: string): Awaitable<void>;
  /** Removes a purged memory from `erasure.db`, switched on or not. Returns each place that still holds it. */
  erase?(app: App, erasure: Erasure): Awaitable<string[]>;
  /** Inside a write after a restore: brings back from the replaced data whatever limits an agent. */
  keepLimits?(app: App, replaced: ReadReplaced): void;
  /** Applies its retention rules. Runs hourly in a gateway. */
  prune?(app: App): Awaitable<void>;
}

/** Queries the data that a restore replaced. Gives no rows when that is missing or damaged. */
export type ReadReplaced = <Row>(sql: string) => Row[];

export interface ChatCommand {
  name: string;
  /** The arguments, as in `[plan|auto]`. */
  usage?: string;
  description: string;
  /** Anyone in the chat may send it: check `scope.isOwner` before showing or loosening anything. */
  run(app: App, scope: Scope, args: string): Awaitable<string>;
}

export interface ReportPart {
  lines: string[];
  data: Record<string, unknown>;
}

export interface Check {
  name: string;
  state: "works" | "partial" | "inactive" | "broken";
  detail: string;
  fix?: string;
  /** Omitted when the check is about the whole gateway. */
  agentId?: string;
}

export interface SetupContext {
  app: App;
  config: HostConfig;
  /** True for `--yes` or without a terminal, where `ask` returns its default. */
  unattended: boolean;
  /** The values of the `setup` command's own flags. */
  flags: { replaceContextEngine?: boolean; dailyBudgetUsd?: number };
  ask(question: string, fallback: string): Promise<string>;
  /** Tells the user of something that setup leaves as it is. */
  say(line: string): void;
}

export interface HostChange {
  path: readonly string[];
  value: unknown;
  reason: string;
}
