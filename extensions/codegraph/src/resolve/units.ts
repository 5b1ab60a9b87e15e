import { inflateRawSync } from "node:zlib";
import type { Database } from "../../../../core/database/database.ts";
import { setBounded } from "../../../../core/values.ts";
import type { Expr, Facts } from "../extract/facts.ts";
import { familyOf, languageNamed } from "../languages/index.ts";
import type { Language } from "../languages/language.ts";

/** Of JSON, which takes about six times as much as objects. */
const CACHED_BYTES = 5 * 2 ** 20;
const CACHED_LOOKUPS = 5000;

export function unpack<T>(blob: Buffer): T {
  return JSON.parse(inflateRawSync(blob).toString());
}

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
      const names = this.#children.get(parent) ?? new Map<string, number[]>();
      this.#children.set(parent, names.set(name, [...(names.get(name) ?? []), index]));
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

const PLACES = "SELECT path, ordinal, files.language, namespace FROM nodes JOIN files ON files.id = file";
const BY_QUALIFIED_NAME = `${PLACES} WHERE qualified_name = ? ORDER BY path, ordinal`;
const CALLABLES = `${PLACES} WHERE name = ? AND kind IN ('function', 'method') ORDER BY path, ordinal`;

/** Reads the stored facts on demand, so that memory follows what one file needs and not the project's size. */
export class Units {
  readonly #db: Database;
  readonly #units = new Map<string, { unit: Unit; bytes: number }>();
  readonly #lookups = new Map<string, Map<string, unknown[]>>();
  #bytes = 0;

  constructor(db: Database) {
    this.#db = db;
  }

  get(path: string): Unit | undefined {
    const cached = this.#units.get(path);
    if (cached) return setBounded(this.#units, path, cached, Infinity).unit;
    const [file] = this.#lookUp<{ id: number }>("SELECT id FROM files WHERE path = ? AND state = 'parsed'", path);
    const row =
      file &&
      this.#db.get<{ facts: Buffer; ids: string }>(
        "SELECT facts, node_ids AS ids FROM file_facts WHERE file = ?",
        file.id,
      );
    if (!row) return undefined;
    const json = inflateRawSync(row.facts).toString();
    const unit = new Unit(path, JSON.parse(json), JSON.parse(row.ids));
    this.#units.set(path, { unit, bytes: json.length });
    this.#bytes += json.length;
    return unit;
  }

  /** Call it between files: within one, a unit must stay the same object. */
  trim(): void {
    for (const [path, { bytes }] of this.#units) {
      if (this.#bytes <= CACHED_BYTES) return;
      this.#units.delete(path);
      this.#bytes -= bytes;
    }
  }

  withQualifiedName(name: string): Place[] {
    return this.#lookUp(BY_QUALIFIED_NAME, name);
  }

  callablesNamed(name: string): Place[] {
    return this.#lookUp(CALLABLES, name);
  }

  filesIn(namespace: string): { path: string }[] {
    return this.#lookUp("SELECT path FROM files WHERE namespace = ? ORDER BY path", namespace);
  }

  #lookUp<Row>(sql: string, value: string): Row[] {
    const answers = this.#lookups.get(sql) ?? new Map<string, unknown[]>();
    this.#lookups.set(sql, answers);
    return (answers.get(value) ?? setBounded(answers, value, this.#db.all(sql, value), CACHED_LOOKUPS)) as Row[];
  }
}
