import type { Command } from "commander";
import type { Erasure } from "../lib/sqlite/erasure.ts";
import type { Migration } from "../lib/sqlite/migrate.ts";
import type { Speaker } from "../lib/text/language.ts";
import type { Awaitable } from "../lib/values.ts";
import type { Capabilities } from "./capabilities.ts";
import type { Check } from "./check.ts";
import type { Corpus } from "./corpus.ts";
import type { HistoryKeeper } from "./history.ts";
import type { HostChange } from "./host/config.ts";
import type { ReadReplaced, Selection } from "./records.ts";
import type { Scope } from "./scope.ts";
import type { SettingsTable } from "./settings.ts";
import type { Stages, ToolResult } from "./stages.ts";
import type { Tool } from "./tool.ts";

/** What the manifest, the docs and MCP read of an extension without running anything. */
export interface Declaration {
  /** Also the name of its settings table, and the prefix of its SQL tables and journal kinds. */
  id: string;
  description: string;
  settings?: SettingsTable;
  /** Position + 1 is the version. Released entries are never edited. */
  migrations?: readonly Migration[];
  /** Its folders under `skills/`, which go with it when it is packed alone. */
  skills?: readonly string[];
  /** Those of its tools that `chela mcp` serves, with a sentence that tells other agents when to use them. */
  mcp?: { tools: readonly string[]; instructions: string };
  /** A fault in its `call` stage asks the owner instead of letting the call through. */
  failsClosed?: boolean;
  /** Every plugin that is packed alone has it. Only the leading one serves its tools and stages. */
  inEveryPlugin?: boolean;
}

/** What an extension's `create` returns. */
export interface Parts {
  stages?: Stages;
  /** Of one extension at most. The host asks for it in each turn, while `host.slots.holdsHistory()`. */
  history?(): Promise<HistoryKeeper>;
  corpus?: Corpus;
  /** What other extensions may ask of it. */
  provides?: Partial<Capabilities>;
  /** Owed by whatever has tables. It applies while the extension is switched off, too. */
  retention?: Retention;
  /** Runs once per gateway, in the copy that may start subagents. Returns how to stop. */
  service?(): Awaitable<() => Awaitable<void>>;
  /** Subcommands of `/chela`. */
  chat?: readonly ChatCommand[];
  /** Lines for `/chela`, about this scope only. Without `details`: in plain words, and none when all is as usual. */
  status?(scope: Scope, details: boolean): Awaitable<string[]>;
  /** Its lines in the owner's digest and in `/chela report`. None when there is nothing to tell. */
  digest?(selection: Selection, say: Speaker): Awaitable<string[]>;
  /** Adds subcommands to the `chela` program. */
  commands?(program: Command): Awaitable<void>;
  /** Its part of `chela report`. */
  report?(selection: Selection): Awaitable<ReportPart>;
  /** For `chela estimate`: what it would have done with a recorded call. It stores nothing. */
  estimate?(result: ToolResult): Awaitable<{ tokensSaved?: number; stopped?: string } | undefined>;
  doctor?(): Awaitable<Check[]>;
  /** The host settings that it needs; `chela setup` shows, writes and undoes them. */
  setup?(context: SetupContext): Awaitable<HostChange[]>;
}

/** An extension after `create`. */
export interface Running extends Declaration, Parts {
  tools: readonly Tool[];
}

export interface Retention {
  /** Removes what it kept of a conversation that the host deleted. */
  forget(sessionKey: string): Awaitable<void>;
  /** Removes what has grown old. Runs hourly in a server. */
  prune(): Awaitable<void>;
  /** Removes purged words from `erasure.db`. Returns each place that still holds them. */
  erase?(erasure: Erasure): Awaitable<string[]>;
  /** Inside a write after a restore: brings back from the replaced data whatever limits an agent. */
  keepLimits?(replaced: ReadReplaced): void;
}

export interface ChatCommand {
  name: string;
  /** The arguments, as in `[plan|auto]`. */
  usage?: string;
  description: string;
  /** The description in Chinese. */
  zh?: string;
  /** Anyone in the chat may send it: check `scope.isOwner` before showing or loosening anything. */
  run(scope: Scope, args: string): Awaitable<string>;
}

export interface ReportPart {
  lines: string[];
  data: Record<string, unknown>;
}

export interface SetupContext {
  /** True for `--yes` or without a terminal, where `ask` returns its default. */
  unattended: boolean;
  /** The values of the `setup` command's own flags. */
  flags: { replaceContextEngine?: boolean; dailyBudgetUsd?: number; digest?: string };
  ask(question: string, fallback: string): Promise<string>;
  /** Tells the user of something that setup leaves as it is. */
  say(line: string): void;
}
