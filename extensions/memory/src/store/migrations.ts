import type { Migration } from "../../../../core/lib/index.ts";
import { maskSecrets } from "./mask-secrets.ts";
import { reindex } from "./reindex.ts";

export const migrations: Migration[] = [
  `
  CREATE TABLE memory_spaces (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, items INTEGER NOT NULL DEFAULT 0);
  CREATE TABLE memory_entities (
    id INTEGER PRIMARY KEY, space INTEGER NOT NULL REFERENCES memory_spaces, key TEXT NOT NULL, handle TEXT NOT NULL,
    name TEXT NOT NULL, type TEXT, mentions INTEGER NOT NULL, UNIQUE (space, key)
  );
  CREATE INDEX memory_entities_handle ON memory_entities (space, handle);
  CREATE TABLE memory_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT, space INTEGER NOT NULL REFERENCES memory_spaces, kind TEXT NOT NULL,
    entity INTEGER NOT NULL REFERENCES memory_entities, relation TEXT, object INTEGER REFERENCES memory_entities,
    text TEXT NOT NULL, terms TEXT NOT NULL, digest TEXT NOT NULL, status TEXT NOT NULL,
    confidence REAL NOT NULL, strength INTEGER NOT NULL, priority TEXT NOT NULL, pinned INTEGER NOT NULL,
    outdated INTEGER NOT NULL, at INTEGER NOT NULL, changed_at INTEGER NOT NULL, session TEXT, turn TEXT, seq INTEGER,
    ref TEXT, source TEXT, captured_in TEXT, data TEXT,
    superseded_by INTEGER REFERENCES memory_items ON DELETE SET NULL,
    parent INTEGER REFERENCES memory_items ON DELETE CASCADE
  );
  CREATE INDEX memory_items_digest ON memory_items (space, digest);
  CREATE INDEX memory_items_time ON memory_items (space, at);
  CREATE INDEX memory_items_kind ON memory_items (space, kind, status, at);
  CREATE INDEX memory_items_thread ON memory_items (space, session, seq);
  CREATE INDEX memory_items_from ON memory_items (entity, kind, status, confidence, strength);
  CREATE INDEX memory_items_to ON memory_items (object, kind, status, confidence, strength) WHERE object IS NOT NULL;
  CREATE INDEX memory_items_pinned ON memory_items (space) WHERE pinned;
  CREATE INDEX memory_items_captured ON memory_items (captured_in) WHERE captured_in IS NOT NULL;
  CREATE INDEX memory_items_successor ON memory_items (superseded_by) WHERE superseded_by IS NOT NULL;
  CREATE INDEX memory_items_parent ON memory_items (parent) WHERE parent IS NOT NULL;

  CREATE VIRTUAL TABLE memory_index USING fts5(
    terms, content = memory_items, content_rowid = id, detail = none, columnsize = 0, tokenize = "ascii tokenchars '_'"
  );
  INSERT INTO memory_index (memory_index, rank) VALUES ('secure-delete', 1);
  CREATE TRIGGER memory_item_added AFTER INSERT ON memory_items BEGIN
    INSERT INTO memory_index (rowid, terms) VALUES (new.id, new.terms);
    UPDATE memory_spaces SET items = items + 1 WHERE id = new.space;
  END;
  CREATE TRIGGER memory_item_removed AFTER DELETE ON memory_items BEGIN
    INSERT INTO memory_index (memory_index, rowid, terms) VALUES ('delete', old.id, old.terms);
    UPDATE memory_spaces SET items = items - 1 WHERE id = old.space;
  END;

  CREATE TABLE memory_sources (
    id INTEGER PRIMARY KEY, space INTEGER NOT NULL REFERENCES memory_spaces, path TEXT NOT NULL, format TEXT NOT NULL,
    stamp TEXT, UNIQUE (space, path)
  );
  CREATE TABLE memory_source_items (
    source INTEGER NOT NULL REFERENCES memory_sources ON DELETE CASCADE,
    item INTEGER NOT NULL REFERENCES memory_items ON DELETE CASCADE, PRIMARY KEY (source, item)
  );
  CREATE INDEX memory_source_items_item ON memory_source_items (item);
  CREATE TABLE memory_recalled (
    item INTEGER NOT NULL REFERENCES memory_items ON DELETE CASCADE, session_id TEXT NOT NULL,
    session_key TEXT NOT NULL, at INTEGER NOT NULL, why TEXT NOT NULL, PRIMARY KEY (item, session_id)
  );
  CREATE INDEX memory_recalled_session ON memory_recalled (session_key, at);
  `,
  maskSecrets,
  reindex,
  `
  CREATE INDEX memory_items_relation ON memory_items (entity, lower(replace(replace(relation, '_', ' '), '-', ' ')))
    WHERE kind = 'fact' AND status = 'active';
  CREATE TABLE memory_forgotten (space INTEGER NOT NULL REFERENCES memory_spaces, hashes TEXT NOT NULL, UNIQUE (space, hashes));
  `,
  reindex,
];
