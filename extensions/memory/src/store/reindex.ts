import type { Connection } from "../../../../core/lib/index.ts";
import { type Item, indexTermsOf } from "./items.ts";

/** A migration, to be listed again whenever the terms of a text change. */
export function reindex(connection: Connection): void {
  const page = connection.prepare(`SELECT i.id, i.space, kind, name AS subject, object, text, seq FROM memory_items i
    JOIN memory_entities s ON s.id = entity WHERE i.id > ? ORDER BY i.id LIMIT 1000`);
  const update = connection.prepare("UPDATE memory_items SET terms = ? WHERE id = ?");
  for (let items = page.all(0) as Item[]; items.length > 0; items = page.all(items.at(-1)?.id) as Item[])
    for (const item of items) update.run(indexTermsOf(item), item.id);
  connection.exec("INSERT INTO memory_index (memory_index) VALUES ('rebuild')");
}
