import { join } from "node:path";
import type { Capabilities } from "../contract/capabilities.ts";
import type { Running } from "../contract/extension.ts";
import type { Host } from "../contract/host/host.ts";
import { type Shared, type State, sharedValue } from "../contract/state.ts";
import { bindTool } from "../contract/tool.ts";
import { packageRoot, resolvePath } from "../lib/paths.ts";
import { processWide } from "../lib/process-wide.ts";
import { asRecord, asString, valueAt } from "../lib/values.ts";
import { Archive } from "../services/archive/archive.ts";
import { Data } from "../services/data.ts";
import { Faults } from "../services/faults.ts";
import { Journal } from "../services/journal.ts";
import { languageFor } from "../services/language.ts";
import { migrations } from "../services/migrations.ts";
import type { Bundle, Cx, Extension, Services } from "../services/needs.ts";
import { Notes } from "../services/notes.ts";
import { linkFor, type RedisLink } from "../services/redis/link.ts";
import { Sessions } from "../services/sessions.ts";
import { tablesOf } from "../services/settings/core-tables.ts";
import { Settings } from "../services/settings/settings.ts";
import type { Vocabulary } from "../services/settings/shape.ts";
import { Usage } from "../services/usage.ts";
import { createUpkeep } from "./upkeep.ts";

export interface RuntimeOptions {
  /** In stage order. */
  extensions: readonly Extension[];
  host: Host;
  vocabulary: Vocabulary;
  pluginId?: string;
  /** Wins over `CHELA_HOME` and the setting. */
  dataDir?: string;
  rootDir?: string;
  leads?: boolean;
  now?: () => number;
  warn?: (line: string) => void;
}

/** What a host drives. No extension is ever given it. */
export interface Runtime extends Cx<keyof Services> {
  /** Makes this plugin part of the others' `family`. Returns how to leave it. */
  join(): () => void;
  /** For programs and tests. A gateway keeps its connections, because its other copies use them too. */
  close(): void;
}

const stateByDataDir = processWide("state", () => new Map<string, Map<string, unknown>>());
const redisSlot = sharedValue<{ link?: RedisLink; isKnown?: boolean }>("core.redis", () => ({}));
const joined = sharedValue("core.plugins", () => new Map<Bundle, string>());

function stateOf(dataDir: string): State {
  return <T>({ name, create }: Shared<T>): T => {
    const values = stateByDataDir.get(dataDir) ?? new Map<string, unknown>();
    stateByDataDir.set(dataDir, values);
    if (!values.has(name)) values.set(name, create());
    return values.get(name) as T;
  };
}

/** Gives an extension what it named, and nothing else. A service is looked up at its use, so that none opens early. */
function start(runtime: Runtime, { needs, create, tools = [], ...declaration }: Extension): Running {
  const { pluginId, now, settings, state, faults, journal, bundle, language, speaker } = runtime;
  const cx = { pluginId, now, settings, state, language, speaker, faults: faults.as(declaration.id) } as Cx<
    keyof Services
  >;
  const own = journal.of(declaration.id);
  for (const need of needs) Object.defineProperty(cx, need, { get: () => (need === "journal" ? own : runtime[need]) });
  const running = { ...declaration, ...create(cx), tools: tools.map((tool) => bindTool(tool, cx)) };
  return declaration.inEveryPlugin && !bundle.leads ? { ...running, tools: [], stages: undefined } : running;
}

/** The one composition root. It opens nothing. */
export function createRuntime(options: RuntimeOptions): Runtime {
  const { host, pluginId = "chela", rootDir = packageRoot(), now = Date.now, warn = console.error } = options;
  const chosen = options.dataDir ?? process.env.CHELA_HOME;
  const dataDirFor = (setting = "chela"): string =>
    chosen ? resolvePath(".", chosen) : resolvePath(host.stateDir, setting);
  const pluginConfig = (): Record<string, unknown> => asRecord(valueAt(host.config.current(), host.config.ownPath));
  const settings = new Settings({
    tables: tablesOf(options.extensions),
    vocabulary: options.vocabulary,
    pluginConfig,
    configPath: host.config.path,
    stateDir: host.stateDir,
    // The last good copy of the TOML file cannot live where that file says, or a broken one would lose it.
    memoryDir: join(dataDirFor(asString(pluginConfig().dataDir)), "settings"),
    onProblem: (problem) => faults.as("settings").report(problem),
  });
  const dataDir = dataDirFor(asString(settings.explain().values.dataDir));
  const state = stateOf(dataDir);
  const faults: Faults = new Faults("core", {
    ...{ state, dataDir, now },
    announce({ source, message }) {
      warn(`chela ${source}: ${message}`);
      journal.record(undefined, { kind: "core.fault", subject: source, data: { message } });
    },
  });
  const redis = (): RedisLink | undefined => {
    const slot = state(redisSlot);
    if (!slot.isKnown) Object.assign(slot, { link: linkFor(settings, dataDir), isKnown: true });
    return slot.link;
  };
  const schemas = [{ id: "core", migrations }, ...options.extensions];
  const db = new Data({ dataDir, schemas, keys: host.keys, state });
  const journal = new Journal({ db, faults, now });
  const usage = new Usage({ db, faults, now, state, redis });
  const toolNames = (): string[] => bundle.tools.map(({ name }) => name);
  const sessions = new Sessions({ db, faults, now, state, host, toolNames });
  const archive = new Archive({ db, faults, now, settings, sessions, redis });
  const notes = new Notes({ db, faults, now, sessions, usage });

  const bundle: Bundle = {
    ...{ installed: [], extensions: [], tools: [], journal, leads: options.leads ?? true },
    family: () => [...new Map([...state(joined), [bundle, pluginId] as const].map(([b, id]) => [id, b])).values()],
  };
  const provided: Partial<Capabilities> = {};
  const language: Cx["language"] = (scope) => languageFor(settings, sessions, scope);
  const speaker: Cx["speaker"] = (scope) => (en, zh) => (language(scope) === "zh" ? zh : en);
  const services = {
    language,
    speaker,
    pluginId,
    now,
    settings,
    faults,
    state,
    host,
    dataDir,
    rootDir,
    bundle,
    toolNames,
  };
  const stores = { db, journal, usage, sessions, archive, notes };
  const runtime: Runtime = {
    ...services,
    ...stores,
    get redis() {
      return redis();
    },
    capability: (name) => provided[name],
    upkeep: createUpkeep({ ...services, ...stores }),
    join() {
      state(joined).set(bundle, pluginId);
      return () => void state(joined).delete(bundle);
    },
    close() {
      db.closeAll();
      state(redisSlot).link?.close();
      stateByDataDir.delete(dataDir);
    },
  };
  bundle.installed = options.extensions.map((extension) => start(runtime, extension));
  bundle.extensions = bundle.installed.filter(
    (each) => !each.settings || settings.get(each.settings).enabled !== false,
  );
  bundle.tools = bundle.extensions.flatMap(({ tools }) => tools);
  Object.assign(provided, ...bundle.extensions.map(({ provides }) => provides));
  return runtime;
}
