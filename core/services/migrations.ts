import type { Migration } from "../lib/sqlite/migrate.ts";
import { maskColumns } from "../lib/sqlite/stored-secrets.ts";
import { fingerprintOf } from "./notes.ts";

export const migrations: Migration[] = [
  `
  CREATE TABLE core_sessions (
    key TEXT PRIMARY KEY, agent_id TEXT NOT NULL, parent_key TEXT, seen_at INTEGER NOT NULL
  );
  CREATE TABLE core_session_values (
    session_id TEXT NOT NULL, name TEXT NOT NULL, session_key TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (session_id, name)
  );
  CREATE TABLE core_notes (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, session_key TEXT NOT NULL, session_id TEXT NOT NULL,
    run_id TEXT, prompt TEXT NOT NULL, text TEXT NOT NULL
  );
  CREATE INDEX core_notes_session ON core_notes (session_id);
  CREATE TABLE core_originals (
    hash TEXT PRIMARY KEY, size INTEGER NOT NULL, used_at INTEGER NOT NULL, evicted_at INTEGER
  );
  CREATE TABLE core_original_bytes (
    hash TEXT PRIMARY KEY REFERENCES core_originals ON DELETE CASCADE, bytes BLOB NOT NULL
  );
  CREATE TABLE core_holders (
    hash TEXT NOT NULL REFERENCES core_originals ON DELETE CASCADE, session_key TEXT NOT NULL,
    session_id TEXT NOT NULL, label TEXT NOT NULL, kind TEXT NOT NULL, at INTEGER NOT NULL,
    ended INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (hash, session_key, session_id)
  );
  CREATE INDEX core_holders_session ON core_holders (session_key, at);
  CREATE INDEX core_originals_live ON core_originals (used_at, size) WHERE evicted_at IS NULL;
  CREATE TABLE core_usage (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, agent_id TEXT NOT NULL, session_key TEXT NOT NULL,
    session_id TEXT NOT NULL, root_key TEXT NOT NULL, run_id TEXT, origin TEXT NOT NULL, job_id TEXT,
    model TEXT NOT NULL, input INTEGER NOT NULL, output INTEGER NOT NULL, cache_read INTEGER NOT NULL,
    cache_write INTEGER NOT NULL, cost_usd REAL, input_price_usd REAL
  );
  CREATE INDEX core_usage_time ON core_usage (at);
  CREATE INDEX core_usage_session ON core_usage (session_key, at);
  CREATE INDEX core_usage_root ON core_usage (root_key, at);
  CREATE TABLE core_usage_elsewhere (
    at INTEGER, lane TEXT, gateway TEXT, calls INTEGER NOT NULL, tokens INTEGER NOT NULL, cost_usd REAL NOT NULL,
    unpriced_calls INTEGER NOT NULL, PRIMARY KEY (at, lane, gateway)
  ) WITHOUT ROWID;
  CREATE TABLE core_archive_owed (id INTEGER PRIMARY KEY AUTOINCREMENT, session_key TEXT NOT NULL, session_id TEXT);
  CREATE TABLE core_savings (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, agent_id TEXT NOT NULL, session_key TEXT NOT NULL,
    session_id TEXT NOT NULL, origin TEXT NOT NULL, cause TEXT NOT NULL, tool TEXT, kind TEXT,
    tokens_before INTEGER NOT NULL, tokens_after INTEGER NOT NULL
  );
  CREATE INDEX core_savings_session ON core_savings (session_key, at);
  CREATE TABLE core_journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL, kind TEXT NOT NULL, agent_id TEXT, session_key TEXT,
    run_id TEXT, subject TEXT, action TEXT, data TEXT NOT NULL
  );
  CREATE INDEX core_journal_time ON core_journal (at);
  CREATE INDEX core_journal_kind ON core_journal (kind, id);
  CREATE INDEX core_journal_subject ON core_journal (subject, id);
  `,
  (connection) => {
    maskColumns(connection, "core_journal", ["subject", "data"]);
    maskColumns(connection, "core_holders", ["label"]);
    maskColumns(connection, "core_notes", ["text"]);
    maskColumns(connection, "core_session_values", ["value"]);
    connection.function("chela_fingerprint", (prompt: unknown) => fingerprintOf(String(prompt)));
    connection.exec("UPDATE core_notes SET prompt = chela_fingerprint(prompt)");
  },
  `
  ALTER TABLE core_notes ADD COLUMN audience TEXT;
  ALTER TABLE core_notes ADD COLUMN common TEXT NOT NULL DEFAULT '';
  CREATE TABLE core_recalls (
    at INTEGER NOT NULL, session_key TEXT NOT NULL, session_id TEXT NOT NULL, tool TEXT, audience TEXT NOT NULL
  );
  CREATE INDEX core_recalls_session ON core_recalls (session_key, session_id);
  `,
  `
  ALTER TABLE core_usage ADD COLUMN read_share REAL;
  ALTER TABLE core_usage ADD COLUMN write_share REAL;
  ALTER TABLE core_usage ADD COLUMN cache_ms INTEGER;
  ALTER TABLE core_usage ADD COLUMN window_tokens INTEGER;
  `,
];
