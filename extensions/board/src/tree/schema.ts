import { type Migration, maskColumns } from "../../../../core/lib/index.ts";

export const migrations: readonly Migration[] = [
  `CREATE TABLE board_conversations (
     id TEXT PRIMARY KEY,
     session_key TEXT UNIQUE,
     title TEXT NOT NULL DEFAULT '',
     updated_at INTEGER NOT NULL,
     -- Counts changes. A stream that stopped before oldest_seq has to start again.
     seq INTEGER NOT NULL DEFAULT 0,
     oldest_seq INTEGER NOT NULL DEFAULT 0,
     last_order INTEGER NOT NULL DEFAULT 0,
     published INTEGER NOT NULL DEFAULT 0,
     shows_output INTEGER NOT NULL DEFAULT 0,
     shows_thinking INTEGER NOT NULL DEFAULT 0
   );
   CREATE TABLE board_nodes (
     conversation_id TEXT NOT NULL REFERENCES board_conversations ON DELETE CASCADE,
     id TEXT NOT NULL,
     seq INTEGER NOT NULL,
     ord INTEGER NOT NULL,
     parent_id TEXT,
     type TEXT NOT NULL,
     name TEXT NOT NULL,
     -- NULL once deleted: the row stays to tell streams so.
     status TEXT,
     started INTEGER,
     planned_by TEXT,
     session_key TEXT,
     -- The process that last wrote it, for finding what a crash left in progress.
     writer TEXT,
     body TEXT,
     PRIMARY KEY (conversation_id, id)
   );
   CREATE INDEX board_nodes_by_seq ON board_nodes (conversation_id, seq, status);
   CREATE INDEX board_nodes_running ON board_nodes (writer, conversation_id) WHERE status = 'in-progress';
   CREATE INDEX board_nodes_planned ON board_nodes (conversation_id, ord) WHERE planned_by IS NOT NULL;
   CREATE TABLE board_plans (
     session_key TEXT PRIMARY KEY,
     conversation_id TEXT NOT NULL REFERENCES board_conversations ON DELETE CASCADE,
     focus_id TEXT,
     -- Nodes up to this one belong to a transcript that was reset.
     after_order INTEGER NOT NULL DEFAULT 0,
     -- The newest change of the plan that the model was shown.
     seen_seq INTEGER NOT NULL DEFAULT 0
   );`,
  (connection) => {
    maskColumns(connection, "board_conversations", ["title"]);
    maskColumns(connection, "board_nodes", ["name", "body"]);
  },
  `CREATE TABLE board_texts (
     conversation_id TEXT NOT NULL,
     node_id TEXT NOT NULL,
     part TEXT NOT NULL,
     text TEXT NOT NULL,
     PRIMARY KEY (conversation_id, node_id, part),
     FOREIGN KEY (conversation_id, node_id) REFERENCES board_nodes ON DELETE CASCADE
   );
   ALTER TABLE board_conversations ADD COLUMN channel TEXT;
   -- Set once a person's request has given the title.
   ALTER TABLE board_conversations ADD COLUMN named INTEGER NOT NULL DEFAULT 0;
   UPDATE board_conversations SET named = 1, title = first.name
     FROM (SELECT conversation_id, name, min(ord) FROM board_nodes
       WHERE type = 'prompt' AND status IS NOT NULL AND body ->> 'from' IS NOT 'machine'
       GROUP BY conversation_id) AS first
     WHERE first.conversation_id = id;`,
];
