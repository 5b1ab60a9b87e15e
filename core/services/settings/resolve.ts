import type { Tighter } from "../../contract/settings.ts";
import { messageOf } from "../../lib/errors.ts";
import { type Entry, flatten, mergeEntries, nameOf, type Problem, under, unflatten } from "./entries.ts";
import { type Layer, readLayer } from "./layer.ts";
import type { SettingsMemory } from "./memory.ts";
import { Profiles } from "./profiles.ts";
import { optionAt, type Shape, withDefaults } from "./shape.ts";
import type { Source } from "./sources.ts";
import { tighten } from "./tighten.ts";
import { TomlProblem } from "./toml.ts";

export interface FileState {
  source: string;
  /** A broken file is replaced by its last good text; without one, its valid keys stand. */
  state: "absent" | "good" | "broken" | "last-good";
  /** Only for a project file. */
  trusted?: boolean;
}

export interface Resolution {
  values: Record<string, unknown>;
  /** Every setting in force, with its origin. */
  entries: Entry[];
  /** The `[openclaw]` table. */
  hostEntries: Entry[];
  profiles: string[];
  /** The profile in force and its ancestors, the base first. */
  chain: string[];
  files: FileState[];
  problems: Problem[];
  ignored: Problem[];
}

export interface Request {
  shape: Shape;
  memory: SettingsMemory;
  /** JSON, the user's file, and perhaps a project's. */
  sources: Source[];
  builtIns: ReadonlyMap<string, string>;
  /** Absent when the settings are for the whole gateway. */
  agentId?: string;
  profile?: string;
}

type Loaded = Layer & FileState & { salvaged?: Entry[] };

function readText(
  { shape, memory, builtIns, sources }: Request,
  source: Source,
  text: string,
  earlier: Entry[],
): Layer & { trusted?: boolean } {
  const trusted = source.inProject ? memory.isTrusted(source.name, text) : undefined;
  const vars = new Map(under(earlier, "vars").map(({ path, value }) => [path[0] as string, value]));
  // The owner's variables may read the environment, so an untrusted file gets neither.
  const context = trusted === false ? { builtIns, vars: new Map() } : { builtIns, vars, env: process.env };
  const layer = readLayer(shape, { ...source.parse(text), source: source.name, inProject: source.inProject }, context);
  // A profile in the JSON may inherit from one in the user's file, which is read next.
  if (trusted !== false && source !== sources[0])
    layer.problems.push(...new Profiles(mergeEntries([...earlier, ...layer.entries])).problems());
  return { ...layer, trusted };
}

/** What can be made out of a broken file. It may only tighten protections, so a wrong guess opens nothing. */
function salvage({ shape, builtIns }: Request, source: Source): Entry[] {
  const { name, inProject } = source;
  const context = { builtIns, vars: new Map(), env: inProject ? undefined : process.env };
  try {
    return source
      .salvage(source.read() ?? "")
      .flatMap(
        ({ data, line }) => readLayer(shape, { data, source: name, inProject, lineOf: () => line }, context).entries,
      );
  } catch {
    // It cannot even be read as text, which has been reported.
    return [];
  }
}

function load(request: Request, source: Source, earlier: Entry[]): Loaded {
  const { memory } = request;
  const nothing: Layer = { entries: [], problems: [], ignored: [] };
  const attempt = (read: () => string | undefined): Layer & { text?: string } => {
    try {
      const text = read();
      return text === undefined ? nothing : { ...readText(request, source, text, earlier), text };
    } catch (error) {
      const line = error instanceof TomlProblem ? error.line : undefined;
      return { ...nothing, problems: [{ source: source.name, line, message: messageOf(error) }] };
    }
  };

  const current = attempt(() => source.read());
  if (current.problems.length === 0) {
    try {
      memory.keepGood(source.name, current.text);
    } catch {
      // A full or read-only disk must not keep good settings from applying; `doctor` reports the disk.
    }
    return { ...current, source: source.name, state: current.text === undefined ? "absent" : "good" };
  }
  const fallback = attempt(() => memory.lastGood(source.name));
  const [layer, state] =
    fallback.text === undefined ? ([current, "broken"] as const) : ([fallback, "last-good"] as const);
  return { ...layer, problems: current.problems, source: source.name, state, salvaged: salvage(request, source) };
}

/** Applies entries, each only as far as it tightens. */
function tightened(shape: Shape, inForce: Entry[], wanted: Entry[], ignored: Problem[]): Entry[] {
  const byName = new Map(inForce.map((entry) => [nameOf(entry.path), entry]));
  for (const entry of wanted) {
    const name = nameOf(entry.path);
    const current = byName.get(name);
    const { value, refusal } = tighten(
      optionAt<Tighter>(shape.settings, entry.path, "tighter"),
      current?.value,
      entry.value,
    );
    if (refusal) ignored.push({ source: entry.source, line: entry.line, message: `${name}: ${refusal}` });
    if (value !== current?.value) byName.set(name, { ...entry, value, secret: entry.secret || current?.secret });
  }
  return [...byName.values()];
}

/** Works out the five layers for one agent in one project. */
export function resolve(request: Request): Resolution {
  const { shape, agentId } = request;
  const layers: Loaded[] = [];
  let written: Entry[] = [];
  for (const source of request.sources) {
    const layer = load(request, source, written);
    layers.push(layer);
    if (layer.trusted !== false) written = mergeEntries([...written, ...layer.entries]);
  }
  const untrusted = layers.flatMap((layer) => (layer.trusted === false ? layer.entries : []));
  const ignored = layers.flatMap((layer) => layer.ignored);

  const profiles = new Profiles(written);
  const profile = agentId === undefined ? undefined : (request.profile ?? profiles.nameFor(agentId));
  const chain = profile === undefined ? [] : profiles.chain(profile).names;
  const isSetting = ({ path }: Entry): boolean => Object.hasOwn(shape.settings.properties, path[0] as string);
  const defaults = flatten(withDefaults(shape.settings, {})).map((entry) => ({ ...entry, source: "default" }));

  const ofProfile = profile === undefined ? [] : profiles.settingsOf(profile).filter(isSetting);
  let entries = mergeEntries([...defaults, ...written.filter(isSetting), ...ofProfile]);
  // A project's restrictions hold under any profile, whether its file is trusted or not.
  entries = tightened(
    shape,
    entries,
    layers.flatMap((layer) => (layer.trusted ? layer.entries.filter(isSetting) : [])),
    [],
  );
  entries = tightened(
    shape,
    entries,
    untrusted.filter(({ path }) => !["vars", "profiles"].includes(path[0] as string)),
    ignored,
  );
  for (const name of new Profiles(untrusted).names) {
    const wanted = under(untrusted, "profiles", name).filter(({ path }) => path[0] !== "defined");
    // Another agent's profile changes nothing here, but what it may not say is listed all the same.
    const result = tightened(
      shape,
      entries,
      wanted.map((entry) => ({ ...entry, profile: name })),
      ignored,
    );
    if (chain.includes(name) || name === agentId) entries = result;
  }

  const salvaged = layers.flatMap((layer) => layer.salvaged ?? []);
  if (salvaged.length > 0) {
    const meant = new Profiles(mergeEntries([...written, ...salvaged]));
    const name = agentId === undefined ? undefined : (request.profile ?? meant.nameFor(agentId));
    const names = new Set([...chain, ...(name === undefined ? [] : meant.chain(name).names)]);
    const ofProfiles = [...names].flatMap((each) => under(salvaged, "profiles", each));
    entries = tightened(
      shape,
      entries,
      [...salvaged, ...ofProfiles].filter(({ path }) => path[0] === shape.protective),
      [],
    );
  }

  const problems = [...layers.flatMap((layer) => layer.problems), ...profiles.problems()];
  return {
    values: withDefaults(shape.settings, unflatten(entries)) as Record<string, unknown>,
    entries,
    hostEntries: under(written, "openclaw"),
    profiles: profiles.names,
    chain,
    files: layers.map(({ source, state, trusted }) => ({ source, state, trusted })),
    problems: [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()],
    ignored,
  };
}
