import type { Database } from "../../../../core/lib/index.ts";
import type { Outcome, Parsed } from "../parse/read-file.ts";
import { spaceWords } from "../parse/source.ts";
import { key, matcherOf } from "./keys.ts";

export interface FileStat {
  path: string;
  size: number;
  mtime: number;
}

/** Without an outcome, the file is gone. */
export type FileChange = FileStat & { outcome?: Outcome };

/** How a `NodeRow` starts. */
type Identity = [kind: string, name: string, qualified: string, top: string, ...rest: unknown[]];
type Known = [kind: string, name: string, qualified: string, top: string, id: number];
type Summary = { namespace: string | null; nodes: Identity[]; digests: [string, number][] };

/** Adds the keys whose answer may differ between two versions of a file. */
function addChangedKeys(
  keys: Set<string>,
  path: string,
  before: Summary | undefined,
  after: Summary | undefined,
): void {
  const [old, now] = [new Map(before?.digests), new Map(after?.digests)];
  const isChanged = (name: string): boolean => old.get(name) !== now.get(name) || old.get("") !== now.get("");
  for (const name of [...old.keys(), ...now.keys()]) if (isChanged(name)) keys.add(key.name(path, name));
  for (const side of [before, after]) {
    if (typeof side?.namespace === "string" && isChanged("")) keys.add(key.namespace(side.namespace));
    for (const [, name, qualified, top] of side?.nodes ?? [])
      if (isChanged(top)) keys.add(key.everywhere(name)).add(key.everywhere(qualified));
  }
}

export function clearEdges(db: Database, file: number): void {
  for (const table of ["edges", "unresolved_refs"])
    db.run(`DELETE FROM ${table} WHERE source IN (SELECT id FROM nodes WHERE file = +?)`, file);
}

function clearContents(db: Database, file: number, nodes: Known[]): void {
  clearEdges(db, file);
  for (const [, , , , id] of nodes) db.run("DELETE FROM nodes_fts WHERE rowid = ?", id);
  db.run("DELETE FROM bodies_fts WHERE rowid = ?", file);
  for (const table of ["nodes", "file_facts", "file_dependencies"]) db.run(`DELETE FROM ${table} WHERE file = ?`, file);
  db.run("DELETE FROM files WHERE id = ?", file);
}

/** A definition keeps its id across edits, so that the edges into it from other files stay true. */
function insertContents(db: Database, file: number, parsed: Parsed, earlier: Known[], nextId: () => number): void {
  const identity = ([kind, , qualified, top]: Identity): string => `${top} ${kind} ${qualified}`;
  const reusable = earlier.length > 0 ? Map.groupBy(earlier, identity) : undefined;
  const insertNode = db.prepare("INSERT INTO nodes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  const insertWords = db.prepare(
    "INSERT INTO nodes_fts (rowid, name, qualified_name, signature, doc) VALUES (?, ?, ?, ?, ?)",
  );
  const ids = parsed.nodes.map((node, ordinal) => {
    const id = reusable?.get(identity(node))?.shift()?.[4] ?? nextId();
    const [, name, qualified, , , , , , signature, doc] = node;
    insertNode.run(id, file, ordinal, parsed.language, ...node);
    if (ordinal > 0) insertWords.run(id, ...spaceWords(`${name}\0${qualified}\0${signature}\0${doc}`).split("\0", 4));
    return id;
  });
  if (parsed.words) db.run("INSERT INTO bodies_fts (rowid, body) VALUES (?, ?)", file, parsed.words);
  db.run(
    "INSERT INTO file_facts VALUES (?, ?, ?, ?, ?)",
    file,
    JSON.stringify(ids),
    JSON.stringify(parsed.digests),
    parsed.facts,
    parsed.references,
  );
}

function writeFile(
  db: Database,
  { path, size, mtime, outcome }: FileChange,
  nextId: () => number,
  keys?: Set<string>,
): void {
  if (outcome?.state === "unchanged") {
    db.run("UPDATE files SET size = ?, mtime = ? WHERE path = ?", size, mtime, path);
    return;
  }
  const row = db.get<{ id: number; namespace: string; digests: string | null }>(
    "SELECT id, namespace, digests FROM files LEFT JOIN file_facts ON file = id WHERE path = +?",
    path,
  );
  const earlier = row
    ? db
        .all<Record<string, unknown>>(
          "SELECT kind, name, qualified_name, top_name, id FROM nodes WHERE file = ? ORDER BY ordinal",
          row.id,
        )
        .map((node) => Object.values(node) as Known)
    : [];
  const parsed = outcome?.state === "parsed" ? outcome : undefined;
  if (keys)
    addChangedKeys(keys, path, row && { ...row, nodes: earlier, digests: JSON.parse(row.digests ?? "[]") }, parsed);
  if (row) clearContents(db, row.id, earlier);
  if (!outcome) return;
  const values = [
    row?.id,
    path,
    parsed?.hash,
    size,
    mtime,
    parsed?.language,
    parsed?.namespace,
    outcome.state,
    "reason" in outcome ? outcome.reason : null,
  ];
  const file = Number(db.run("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ...values).lastInsertRowid);
  if (parsed) insertContents(db, file, parsed, earlier, nextId);
}

/**
 * Stores files in batches, each a transaction that also marks the files that it affects as unresolved (they have no
 * row of dependencies). So an indexer that is killed at any point resumes correctly. A file is written as it arrives,
 * since holding a batch costs memory.
 */
export class FileWriter {
  readonly #db: Database;
  /** Absent while no file is resolved, and so none can be affected. */
  #keys?: Set<string>;
  #lastId = 0;

  constructor(db: Database) {
    this.#db = db;
  }

  write(change: FileChange): void {
    const db = this.#db;
    if (!db.connection.inTransaction) {
      db.run("BEGIN IMMEDIATE");
      this.#keys = db.get("SELECT 1 FROM file_dependencies LIMIT 1") ? new Set() : undefined;
      this.#lastId = db.get<{ id: number | null }>("SELECT max(id) AS id FROM nodes")?.id ?? 0;
    }
    writeFile(db, change, () => ++this.#lastId, this.#keys);
  }

  commit(): void {
    if (!this.#db.connection.inTransaction) return;
    if (this.#keys?.size) markAffected(this.#db, this.#keys);
    this.#db.run("COMMIT");
  }

  /** Drops what is not committed. */
  close(): void {
    if (this.#db.connection.inTransaction) this.#db.run("ROLLBACK");
  }
}

function markAffected(db: Database, keys: Set<string>): void {
  const isAffected = matcherOf(keys);
  const affected: number[] = [];
  for (const row of db.prepare<{ file: number; keys: Buffer }>("SELECT file, keys FROM file_dependencies").iterate())
    if (isAffected(row.keys)) affected.push(row.file);
  for (const file of affected) db.run("DELETE FROM file_dependencies WHERE file = ?", file);
}
