import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf, Database } from "../../../../core/lib/index.ts";

/** Raise it whenever the tables or the extracted facts change. An index of another version is rebuilt. */
const VERSION = 7;
const WAL_LIMIT_BYTES = 16 * 2 ** 20;

const TABLES = `
  CREATE TABLE meta (version INTEGER NOT NULL);
  INSERT INTO meta VALUES (${VERSION});
  CREATE TABLE files (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, hash TEXT, size INTEGER NOT NULL, mtime REAL NOT NULL,
    language TEXT, namespace TEXT, state TEXT NOT NULL, reason TEXT
  );
  CREATE INDEX files_namespace ON files (namespace);
  CREATE TABLE file_facts (
    file INTEGER PRIMARY KEY, node_ids TEXT NOT NULL, digests TEXT NOT NULL, facts BLOB NOT NULL, refs BLOB NOT NULL
  );
  CREATE TABLE file_dependencies (file INTEGER PRIMARY KEY, keys BLOB NOT NULL);
  CREATE TABLE nodes (
    id INTEGER PRIMARY KEY, file INTEGER NOT NULL, ordinal INTEGER NOT NULL, language TEXT NOT NULL,
    kind TEXT NOT NULL, name TEXT NOT NULL, qualified_name TEXT NOT NULL, top_name TEXT NOT NULL, line INTEGER NOT NULL,
    start_line INTEGER NOT NULL, end_line INTEGER NOT NULL, bodiless INTEGER NOT NULL, signature TEXT NOT NULL,
    doc TEXT NOT NULL, overload TEXT NOT NULL
  );
  CREATE INDEX nodes_file ON nodes (file);
  CREATE TABLE edges (
    source INTEGER, kind TEXT, target INTEGER, line INTEGER, basis TEXT NOT NULL,
    PRIMARY KEY (source, kind, target, line)
  ) WITHOUT ROWID;
  CREATE TABLE unresolved_refs (
    source INTEGER, kind TEXT, line INTEGER, name TEXT, module TEXT, PRIMARY KEY (source, kind, line, name, module)
  ) WITHOUT ROWID;
  CREATE VIRTUAL TABLE nodes_fts USING fts5(
    name, qualified_name, signature, doc, content = '', contentless_delete = 1, tokenize = 'unicode61'
  );
  INSERT INTO nodes_fts (nodes_fts, rank) VALUES ('automerge', 16);
  INSERT INTO nodes_fts (nodes_fts, rank) VALUES ('rank', 'bm25(20, 5, 2, 1)');
  CREATE VIRTUAL TABLE bodies_fts USING fts5(body, content = '', contentless_delete = 1, tokenize = 'unicode61');
  INSERT INTO bodies_fts (bodies_fts, rank) VALUES ('automerge', 16);
`;

/** Made once their table is first filled, since one sort costs less than many scattered inserts. */
export const LATE_INDEXES = {
  nodes: `CREATE INDEX IF NOT EXISTS nodes_name ON nodes (name);
    CREATE INDEX IF NOT EXISTS nodes_qualified_name ON nodes (qualified_name)`,
  edges: "CREATE INDEX IF NOT EXISTS edges_target ON edges (target)",
};

export function deleteIndex(path: string): void {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(path + suffix, { force: true });
}

export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(?:CORRUPT|NOTADB)/.test(codeOf(error));
}

/** An index holds nothing that cannot be rebuilt, so one that cannot be used is replaced. */
export function openIndex(path: string): Database {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const db = new Database(path, [{ id: "codegraph", migrations: [TABLES] }]);
  try {
    if (db.get<{ version: number }>("SELECT version FROM meta")?.version !== VERSION) {
      db.close();
      deleteIndex(path);
    }
  } catch (error) {
    db.close();
    if (!isCorruption(error)) throw error;
    deleteIndex(path);
  }
  // This is a process of its own, where waiting for a lock stalls nobody.
  for (const pragma of [
    "busy_timeout = 5000",
    "secure_delete = OFF",
    "temp_store = FILE",
    `journal_size_limit = ${WAL_LIMIT_BYTES}`,
  ])
    db.connection.pragma(pragma);
  return db;
}
