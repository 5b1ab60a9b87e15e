import { join } from "node:path";
import { Archive } from "../services/archive/archive.ts";
import type { Capabilities } from "../contract/capabilities.ts";
import { generalSettings } from "../services/settings/core-tables.ts";
import { closedFile, Database, IN_MEMORY } from "../lib/sqlite/database.ts";
import { core } from "../../extensions/base/descriptor.ts";
import type { Extension, HostApi, HostConfig } from "../contract/extension.ts";
import { Faults } from "../services/faults.ts";
import { workspaceIn } from "../../hosts/openclaw/config.ts";
import { Journal } from "../services/journal.ts";
import { Notes } from "../services/notes.ts";
import { defaultStateDir, packageRoot } from "../lib/paths.ts";
import { processWide } from "../lib/process-wide.ts";
import { linkFor, type RedisLink } from "../services/redis/link.ts";
import { resolvePath } from "../lib/paths.ts";
import { isIncognitoKey } from "../contract/scope.ts";
import { Sessions } from "../services/sessions.ts";
import { Settings } from "../services/settings/settings.ts";
import type { Tool } from "../contract/tool.ts";
import { Usage } from "../services/usage.ts";
import { asRecord, asString } from "../lib/values.ts";

export interface AppOptions {
  /** In stage order, without `core`. */
  extensions: readonly Extension[];
  /** The id under `plugins.entries`. */
  pluginId?: string;
  stateDir?: string;
  /** Wins over `CHELA_HOME` and the setting. */
  dataDir?: string;
  rootDir?: string;
  hostConfig?: () => HostConfig;
  host?: HostApi;
  servesCore?: boolean;
  now?: () => number;
  warn?: (line: string) => void;
}

const sharedByDataDir = processWide("state", () => new Map<string, Map<string, unknown>>());

/** What every extension works with. Making one opens nothing. */
export class App {
  readonly pluginId: string;
  /** OpenClaw's state directory. */
  readonly stateDir: string;
  readonly dataDir: string;
  /** The install, for assets and child programs. `import.meta.url` points into a temporary copy instead. */
  readonly rootDir: string;
  /** Absent outside the host. Its background work belongs in an extension's `service`. */
  readonly host?: HostApi;
  readonly hostConfig: () => HostConfig;
  readonly now: () => number;
  /** `core` and every extension, switched on or not. */
  readonly installed: readonly Extension[];
  /** `core` and the extensions that are switched on, in stage order. */
  readonly extensions: readonly Extension[];
  readonly tools: readonly Tool[];
  /** Of several extensions that are packed alone, one serves `core`: its tool, its stages, the meter and the notes. */
  readonly servesCore: boolean;
  readonly settings: Settings;
  readonly faults: Faults;
  /** `chela.db`. For a session's content use `databaseFor`. */
  readonly db: Database;
  readonly sessions: Sessions;
  readonly archive = new Archive(this);
  readonly journal = new Journal(this);
  readonly usage = new Usage(this);
  readonly notes = new Notes(this);
  readonly #incognitoDb: Database;
  #offers?: Partial<Capabilities>;

  constructor(options: AppOptions) {
    this.pluginId = options.pluginId ?? "chela";
    this.stateDir = options.stateDir ?? defaultStateDir();
    this.rootDir = options.rootDir ?? packageRoot();
    this.host = options.host;
    this.hostConfig = options.hostConfig ?? (() => ({}));
    this.now = options.now ?? Date.now;
    this.servesCore = options.servesCore ?? true;
    this.installed = [this.servesCore ? core : { ...core, tools: [], stages: undefined }, ...options.extensions];
    const chosen = options.dataDir ?? process.env.CHELA_HOME;
    const pluginConfig = (): Record<string, unknown> =>
      asRecord(this.hostConfig().plugins?.entries?.[this.pluginId]?.config);
    const dataDirFor = (setting = "chela"): string =>
      chosen ? resolvePath(".", chosen) : resolvePath(this.stateDir, setting);
    this.settings = new Settings({
      tables: this.installed.flatMap((extension) => extension.settings),
      pluginConfig,
      stateDir: this.stateDir,
      // The last good copy of the TOML file cannot live where that file says, or a broken one would lose it.
      memoryDir: join(dataDirFor(asString(pluginConfig().dataDir)), "settings"),
      onProblem: (problem) => this.faults?.report("settings", problem),
    });
    this.dataDir = dataDirFor(this.settings.get(generalSettings).dataDir);
    this.extensions = this.installed.filter(({ id, settings }) =>
      settings.every((table) => table.name !== id || this.settings.get(table).enabled !== false),
    );
    this.tools = this.extensions.flatMap((extension) => extension.tools ?? []);

    const warn = options.warn ?? console.error;
    this.faults = new Faults({
      seen: this.shared("core.faults", () => new Map()),
      dataDir: this.dataDir,
      now: this.now,
      announce: ({ source, message }) => {
        warn(`chela ${source}: ${message}`);
        this.journal.record(undefined, { kind: "core.fault", subject: source, data: { message } });
      },
    });
    this.db = new Database(join(this.dataDir, "chela.db"), this.installed, this.shared("core.db", closedFile));
    this.#incognitoDb = new Database(IN_MEMORY, this.installed, this.shared("core.incognitoDb", closedFile));
    this.sessions = new Sessions(this);
  }

  /** `chela.db`, or for an incognito session a database with the same tables that lives in memory. */
  databaseFor({ sessionKey }: { sessionKey: string }): Database {
    return isIncognitoKey(sessionKey) ? this.#incognitoDb : this.db;
  }

  /** The process's one connection, when `redis.url` was set at its start. */
  get redis(): RedisLink | undefined {
    return this.shared("core.redis", () => linkFor(this));
  }

  /** State that all of the gateway's copies of Chela see. Name it `extension.thing`, and keep it bounded. */
  shared<T>(name: string, create: () => T): T {
    const values = sharedByDataDir.get(this.dataDir) ?? new Map<string, unknown>();
    sharedByDataDir.set(this.dataDir, values);
    if (!values.has(name)) values.set(name, create());
    return values.get(name) as T;
  }

  /** Another extension's offer, when that extension is on. */
  capability<Name extends keyof Capabilities>(name: Name): Capabilities[Name] | undefined {
    this.#offers ??= Object.assign({}, ...this.extensions.map((extension) => extension.offers?.(this)));
    return this.#offers?.[name];
  }

  /** This app, and the newest of each other extension that is packed alone in the same gateway. */
  get family(): App[] {
    const apps = [...this.shared("core.apps", () => new Set<App>()), this];
    return [...new Map(apps.map((app) => [app.pluginId, app])).values()];
  }

  /** Makes this app part of the others' `family`. Returns how to leave it. */
  join(): () => void {
    const apps = this.shared("core.apps", () => new Set<App>()).add(this);
    return () => void apps.delete(this);
  }

  workspaceOf(agentId: string): string {
    const config = this.hostConfig();
    return (
      this.host?.runtime.agent?.resolveAgentWorkspaceDir(config, agentId) ?? workspaceIn(config, this.stateDir, agentId)
    );
  }

  /** For programs and tests. A gateway keeps its connections, because its other copies use them too. */
  close(): void {
    this.db.close();
    this.#incognitoDb.close();
    this.shared<RedisLink | undefined>("core.redis", () => undefined)?.close();
    sharedByDataDir.delete(this.dataDir);
  }
}
