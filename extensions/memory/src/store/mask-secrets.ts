import { type Connection, maskColumns, redactSecrets } from "../../../../core/lib/index.ts";
import { unitsOf } from "../search/terms.ts";
import { keyOf } from "./entities.ts";
import { digestOf, type Item, indexTermsOf } from "./items.ts";

/** A migration: masks stored secrets, and takes their words out of the search index. */
export function maskSecrets(connection: Connection): void {
  const renamed = new Set<number | null>();
  const entities = connection.prepare("SELECT id, name FROM memory_entities").all() as { id: number; name: string }[];
  const rename = connection.prepare("UPDATE OR IGNORE memory_entities SET name = ?, key = ?, handle = ? WHERE id = ?");
  for (const { id, name } of entities) {
    const masked = redactSecrets(name);
    if (masked === name) continue;
    renamed.add(id);
    // Two names may differ only in their secrets.
    [masked, `${masked} ${id}`].some((each) => rename.run(each, keyOf(each), unitsOf(each).join(" "), id).changes);
  }

  const page = connection.prepare(`SELECT i.*, s.name AS subject, o.name AS target FROM memory_items i
    JOIN memory_entities s ON s.id = entity LEFT JOIN memory_entities o ON o.id = object
    WHERE i.id > ? ORDER BY i.id LIMIT 1000`);
  const update = connection.prepare("UPDATE memory_items SET text = ?, terms = ?, digest = ? WHERE id = ?");
  const unindex = connection.prepare("INSERT INTO memory_index (memory_index, rowid, terms) VALUES ('delete', ?, ?)");
  const index = connection.prepare("INSERT INTO memory_index (rowid, terms) VALUES (?, ?)");
  for (let items = page.all(0) as Item[]; items.length > 0; items = page.all(items.at(-1)?.id) as Item[]) {
    for (const item of items) {
      const { id, kind, subject, relation, target } = item;
      const text = redactSecrets(target ? `${subject} ${relation} ${target}` : item.text);
      if (redactSecrets(item.text) === item.text && !renamed.has(item.entity) && !renamed.has(item.object)) continue;
      const terms = indexTermsOf({ ...item, text });
      unindex.run(id, item.terms);
      update.run(text, terms, digestOf({ kind, subject, relation, target, text }), id);
      index.run(id, terms);
    }
  }
  maskColumns(connection, "memory_items", ["relation", "data"]);
  maskColumns(connection, "memory_recalled", ["why"]);
}
