import type { Database } from "../../../../core/lib/index.ts";
import { entryOf } from "../collections.ts";
import type { Expr, Facts } from "../extract/facts.ts";
import { familyOf, languageNamed } from "../languages/index.ts";
import type { Language } from "../languages/language.ts";
import { jsonOf, type Packed } from "../store/packed.ts";
import type { Value } from "./values.ts";

/** Of JSON, which takes about six times as much as objects. */
const CACHED_BYTES = 5 * 2 ** 20;
const CACHED_LOOKUPS = 5000;

/** One file's facts, ready for look-up. */
export class Unit {
  readonly path: string;
  readonly facts: Facts;
  readonly nodeIds: number[];
  readonly language?: Language;
  readonly family: string;
  readonly imported: Map<string, Expr>;
  readonly exported: Map<string, Expr>;
  readonly #children = new Map<number, Map<string, number[]>>();

  constructor(path: string, facts: Facts, nodeIds: number[]) {
    this.path = path;
    this.facts = facts;
    this.nodeIds = nodeIds;
    this.language = languageNamed(facts.language);
    this.family = familyOf(facts.language);
    this.imported = new Map(facts.imported);
    this.exported = new Map(facts.exported);
    for (const [index, { parent, name, hidden, owner }] of facts.definitions.entries()) {
      if (hidden || owner) continue;
      const names = entryOf(this.#children, parent, () => new Map<string, number[]>());
      entryOf(names, name, () => []).push(index);
    }
  }

  childrenNamed(parent: number, name: string): number[] {
    return this.#children.get(parent)?.get(name) ?? [];
  }
}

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
  readonly #units = new Map<string, { unit: Unit; bytes: number }>();
  readonly #lookups = new Map<string, Map<string, unknown[]>>();
  /** Imports that have been followed, with the keys that each looked at. They hold units, and go when any does. */
  readonly modules = new Map<string, { values: Value[]; keys: Set<string> }>();
  readonly #byFamily = new WeakMap<Place[], Map<string, Place[]>>();
  #bytes = 0;

  constructor(db: Database) {
    this.#db = db;
  }

  get(path: string): Unit | undefined {
    const cached = this.#units.get(path);
    if (cached) return setBounded(this.#units, path, cached, Infinity).unit;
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
    this.#units.set(path, { unit, bytes: json.length });
    this.#bytes += json.length;
    return unit;
  }

  /** Call it between files: within one, a unit must stay the same object. */
  trim(): void {
    for (const [path, { bytes }] of this.#units) {
      if (this.#bytes <= CACHED_BYTES) return;
      this.modules.clear();
      this.#units.delete(path);
      this.#bytes -= bytes;
    }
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
    const answers = entryOf(this.#lookups, sql, () => new Map());
    return (answers.get(value) ??
      setBounded(answers, value, this.#db.all<Found>(sql, value).sort(inOrder), CACHED_LOOKUPS)) as Found[];
  }
}
