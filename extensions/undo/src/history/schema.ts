import type { Migration } from "../../../../core/lib/index.ts";

export const migrations: Migration[] = [
  `
  CREATE TABLE undo_turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT, session_key TEXT NOT NULL, run_id TEXT NOT NULL, at INTEGER NOT NULL,
    asker TEXT NOT NULL, chat TEXT NOT NULL, folder TEXT NOT NULL, beyond TEXT NOT NULL,
    tried INTEGER NOT NULL DEFAULT 0, UNIQUE (session_key, run_id)
  );
  CREATE TABLE undo_changes (
    turn INTEGER NOT NULL REFERENCES undo_turns ON DELETE CASCADE, path TEXT NOT NULL, before TEXT NOT NULL,
    after TEXT NOT NULL, sure INTEGER NOT NULL, undone INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (turn, path)
  );
  CREATE INDEX undo_changes_path ON undo_changes (path);
  CREATE TABLE undo_batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, turn INTEGER NOT NULL REFERENCES undo_turns ON DELETE CASCADE,
    at INTEGER NOT NULL, state TEXT NOT NULL, steps TEXT NOT NULL, told INTEGER NOT NULL DEFAULT 0
  );
  `,
];
