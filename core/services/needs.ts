import type { Capabilities } from "../contract/capabilities.ts";
import type { Declaration, Parts, Running } from "../contract/extension.ts";
import type { Host } from "../contract/host/host.ts";
import type { ReadReplaced } from "../contract/records.ts";
import type { Scope } from "../contract/scope.ts";
import type { State } from "../contract/state.ts";
import type { Tool, ToolDefinition } from "../contract/tool.ts";
import type { Database } from "../lib/sqlite/database.ts";
import type { Erasure, Trace } from "../lib/sqlite/erasure.ts";
import type { Language, Speaker } from "../lib/text/language.ts";
import type { Archive } from "./archive/archive.ts";
import type { Data } from "./data.ts";
import type { Faults } from "./faults.ts";
import type { Journal } from "./journal.ts";
import type { Notes } from "./notes.ts";
import type { RedisLink } from "./redis/link.ts";
import type { Sessions } from "./sessions.ts";
import type { Settings } from "./settings/settings.ts";
import type { Usage } from "./usage.ts";

/** What every extension is given. */
export interface Basics {
  /** `chela`, or the id of an extension that is packed alone. Commands start with it. */
  pluginId: string;
  now(): number;
  settings: Settings;
  /** Reports under the extension's id. */
  faults: Faults;
  state: State;
  /** The language to address a scope's readers in. */
  language(scope: Scope): Language;
  speaker(scope: Scope): Speaker;
}

/** What an extension is given only when its `needs` name it. */
export interface Services {
  db: Data;
  /** Its own rows. */
  journal: Journal;
  usage: Usage;
  archive: Archive;
  notes: Notes;
  sessions: Sessions;
  host: Host;
  /** The process's one connection, when `redis.url` was set at its start. */
  redis: RedisLink | undefined;
  dataDir: string;
  /** The install, for assets and child programs. `import.meta.url` points into a temporary copy instead. */
  rootDir: string;
  /** Another extension's offer, when that extension is on. */
  capability<Name extends keyof Capabilities>(name: Name): Capabilities[Name] | undefined;
  /** The names of this plugin's own tools. */
  toolNames(): string[];
  upkeep: Upkeep;
  bundle: Bundle;
}

/** Every extension's `retention` at once, switched on or not. */
export interface Upkeep {
  forget(sessionKey: string): Promise<void>;
  prune(): Promise<void>;
  /** Prunes for as long as a server runs. Returns how to stop. */
  start(): () => void;
  erase(erasure: Erasure): Promise<string[]>;
  /** Inside a write to `db`: drops the lines that hold a trace from stored notes and prompt text. */
  scrubPrompts(db: Database, traces: readonly Trace[]): void;
  /** Likewise masks the journal's entries about `subject`. That each event happened stays on record. */
  scrubJournal(db: Database, subject: string, traces: readonly Trace[]): void;
  keepLimits(replaced: ReadReplaced): void;
}

/** The plugin as a whole, for what reports on it. */
export interface Bundle {
  installed: readonly Running[];
  /** Those that are switched on, in stage order. */
  extensions: readonly Running[];
  tools: readonly Tool[];
  /** Of several plugins that are packed alone, one leads: it meters, and composes the notes. */
  leads: boolean;
  /** This plugin, and the newest copy of each other one in the gateway. */
  family(): Bundle[];
  /** Everyone's rows. */
  journal: Journal;
}

/** A function names the services that it touches, as in `Cx<"db" | "usage">`. */
export type Cx<Need extends keyof Services = never> = Basics & Pick<Services, Need>;

export interface Extension<Need extends keyof Services = keyof Services> extends Declaration {
  needs: readonly Need[];
  tools?: readonly ToolDefinition<Cx<NoInfer<Need>>>[];
  /** Opens nothing, and reaches heavy code through `lazy`: the gateway calls it several times at each start. */
  create: (cx: Cx<NoInfer<Need>>) => Parts;
}

/** Using a service that `needs` does not name is a compile error. */
export function defineExtension<const Need extends keyof Services = never>(extension: Extension<Need>): Extension {
  return extension;
}
