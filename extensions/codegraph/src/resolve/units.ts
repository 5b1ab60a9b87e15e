import { LRUCache } from "lru-cache";
import type { Database } from "../../../../core/lib/index.ts";
import { entryOf } from "../collections.ts";
import type { Facts } from "../extract/facts.ts";
import { familyOf } from "../languages/index.ts";
import { jsonOf, type Packed } from "../store/packed.ts";
import { Unit } from "./unit.ts";
import type { Value } from "./values.ts";

/** Of JSON, which takes about six times as much as objects. */
const CACHED_BYTES = 5 * 2 ** 20;
const CACHED_LOOKUPS = 10_000;

export interface Place {
  path: string;
  ordinal: number;
  language: string;
  namespace: string;
}

/** A file of a namespace, and its node. */
export interface Member {
  path: string;
  language: string;
  node: number;
}

// `+?`, because SQLite plans a join again for each value of a bare `?`, which costs seven times the look-up.
const PLACES = "SELECT path, ordinal, files.language, namespace FROM nodes JOIN files ON files.id = file";
const BY_QUALIFIED_NAME = `${PLACES} WHERE qualified_name = +?`;
const CALLABLES = `${PLACES} WHERE name = +? AND kind IN ('function', 'method')`;
const IN_NAMESPACE =
  "SELECT path, language, node_ids ->> 0 AS node FROM files JOIN file_facts ON file = id WHERE namespace = +?";

type Row = { path: string; ordinal?: number };

const inOrder = (a: Row, b: Row): number =>
  a.path === b.path ? (a.ordinal ?? 0) - (b.ordinal ?? 0) : a.path < b.path ? -1 : 1;

/** Reads the stored facts on demand, so that memory follows what one file needs and not the project's size. */
export class Units {
  readonly #db: Database;
  readonly #units = new LRUCache<string, Unit>({ maxSize: Number.MAX_SAFE_INTEGER });
  readonly #lookups = new Map<string, Map<string, Row[]>>();
  /** Imports that have been followed, with the keys that each looked at. They hold units, and go when any does. */
  readonly modules = new Map<string, { values: Value[]; keys: Set<string> }>();
  readonly #byFamily = new WeakMap<Place[], Map<string, Place[]>>();

  constructor(db: Database) {
    this.#db = db;
  }

  get(path: string): Unit | undefined {
    const cached = this.#units.get(path);
    if (cached) return cached;
    const [file] = this.#lookUp<{ id: number; path: string }>(
      "SELECT id, path FROM files WHERE path = ? AND state = 'parsed'",
      path,
    );
    const row =
      file &&
      this.#db.get<{ facts: Packed; ids: string }>(
        "SELECT facts, node_ids AS ids FROM file_facts WHERE file = ?",
        file.id,
      );
    if (!row) return undefined;
    const json = jsonOf(row.facts);
    const unit = new Unit(path, JSON.parse(json), JSON.parse(row.ids));
    this.#units.set(path, unit, { size: json.length });
    return unit;
  }

  /** Puts a fuller reading of a file's facts in place of the stored ones. */
  replace(path: string, facts: Facts): Unit | undefined {
    const stored = this.get(path);
    if (stored?.facts.definitions.length !== facts.definitions.length) return undefined;
    const unit = new Unit(path, facts, stored.nodeIds);
    this.#units.set(path, unit, { size: facts.definitions.length * 100 });
    this.modules.clear();
    return unit;
  }

  /** Call it between files: within one, a unit must stay the same object. */
  trim(): void {
    if (this.#units.calculatedSize > CACHED_BYTES) this.modules.clear();
    while (this.#units.calculatedSize > CACHED_BYTES) this.#units.pop();
  }

  withQualifiedName(name: string): Place[] {
    return this.#lookUp(BY_QUALIFIED_NAME, name);
  }

  callablesNamed(name: string, family: string): Place[] {
    const all = this.#lookUp<Place>(CALLABLES, name);
    return entryOf(this.#byFamily, all, () => Map.groupBy(all, ({ language }) => familyOf(language))).get(family) ?? [];
  }

  filesIn(namespace: string): Member[] {
    return this.#lookUp(IN_NAMESPACE, namespace);
  }

  #lookUp<Found extends Row>(sql: string, value: string): Found[] {
    const answers = entryOf(this.#lookups, sql, () => new Map<string, Row[]>());
    if (answers.size > CACHED_LOOKUPS) answers.clear();
    return entryOf(answers, value, () => this.#db.all<Found>(sql, value).sort(inOrder)) as Found[];
  }
}
