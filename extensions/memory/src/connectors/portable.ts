import { type Static, Type } from "@sinclair/typebox";
import { messageOf } from "../../../../core/lib/index.ts";
import { type Cx, oneOf } from "../../../../core/sdk.ts";
import type { Memory } from "../access.ts";
import { Name, optional, problemWith, withoutNulls } from "../actions/action.ts";
import { mirrorDecisions } from "../graph/mirror.ts";
import { ensureSpace, keyOf, mention } from "../store/entities.ts";
import { dataOf, insert, itemsWhere, KINDS, PRIORITIES, STATUSES } from "../store/items.ts";
import { FORMATS } from "./files.ts";
import { recordOf } from "./jsonl.ts";
import { addProblem, linesOf } from "./parsed.ts";
import { inBatches, registerSource, type Synced } from "./sync.ts";

const VERSION = 1;
const PAGE = 1000;
const MAX_RECORD_CHARS = 4_000_000;
const Words = optional(Type.String());
const Whole = optional(Type.Integer());
const Moment = Type.Integer({ minimum: -2.5e14, maximum: 2.5e14 });

const ItemRecord = Type.Object({
  id: Type.Integer(),
  space: Name,
  kind: oneOf(KINDS),
  subject: Type.String({ minLength: 1 }),
  relation: Words,
  target: Words,
  text: Type.String(),
  digest: Name,
  status: oneOf(STATUSES),
  confidence: Type.Number({ minimum: 0, maximum: 1 }),
  strength: Type.Integer({ minimum: 1 }),
  priority: oneOf(PRIORITIES),
  pinned: Type.Boolean(),
  outdated: Whole,
  at: Moment,
  changedAt: Moment,
  session: Words,
  turn: Words,
  seq: Whole,
  ref: Words,
  source: Words,
  capturedIn: Words,
  data: optional(Type.Object({})),
  supersededBy: Whole,
  parent: Whole,
  files: optional(Type.Array(Type.Object({ path: Type.String(), format: oneOf(FORMATS) }))),
});
const EntityRecord = Type.Object({
  space: Name,
  entity: Type.String({ minLength: 1 }),
  type: Words,
  mentions: Type.Integer(),
});

/** The memory of every agent and chat, as JSON Lines: a header, the items, then the entities. */
export function* exportLines({ db }: Memory): Generator<string> {
  const line = (record: unknown): string => JSON.stringify(withoutNulls(record));
  const spaces = new Map(
    db.all<{ id: number; name: string }>("SELECT id, name FROM memory_spaces").map(({ id, name }) => [id, name]),
  );
  yield line({ chela: "memory", version: VERSION });
  for (let page = itemsWhere(db, "1 ORDER BY i.id LIMIT ?", PAGE); page.length > 0; ) {
    for (const item of page) {
      const { entity: _entity, object: _object, terms: _terms, ...fields } = item;
      const files = db.all(
        "SELECT path, format FROM memory_source_items JOIN memory_sources ON id = source WHERE item = ?",
        item.id,
      );
      const stored = { space: spaces.get(item.space), pinned: item.pinned === 1, data: item.data && dataOf(item) };
      yield line({
        ...fields,
        ...stored,
        ...db.get<object>("SELECT digest FROM memory_items WHERE id = ?", item.id),
        files,
      });
    }
    page = itemsWhere(db, "i.id > ? ORDER BY i.id LIMIT ?", page.at(-1)?.id, PAGE);
  }
  for (const row of db.all<{ space: number }>(
    "SELECT space, name AS entity, type, mentions FROM memory_entities ORDER BY space, key",
  ))
    yield line({ ...row, space: spaces.get(row.space) });
}

export const isExport = (start: string): boolean => /^\s*\{\s*"chela"\s*:\s*"memory"/.test(start);

/** Reads an export into the spaces that it names. What is there already stays as it is. */
export async function restore(
  cx: Cx<"db" | "host" | "sessions">,
  memory: Memory,
  path: string,
  text: string,
): Promise<Synced> {
  const { db } = memory;
  const result: Synced = { path, added: 0, removed: 0, unchanged: 0, problems: [] };
  const [header, ...lines] = [...linesOf(text).entries()].filter(([, line]) => line !== "");
  if (recordOf(header?.[1] ?? "").version !== VERSION)
    return { ...result, error: "a newer Chela exported it. Update Chela" };
  const items: Static<typeof ItemRecord>[] = [];
  const entities: Static<typeof EntityRecord>[] = [];
  for (const [i, line] of lines) {
    try {
      const record = recordOf(line, MAX_RECORD_CHARS);
      const problem = problemWith("entity" in record ? EntityRecord : ItemRecord, record);
      if (problem) throw new Error(problem);
      ("entity" in record ? entities : items).push(record as never);
    } catch (error) {
      addProblem(result, i, messageOf(error));
    }
  }

  // Entities that this import creates get the exported counts, not one for each of their items.
  const lastEntity = db.get<{ id: number }>("SELECT coalesce(max(id), 0) AS id FROM memory_entities")?.id;
  const lastItem = db.get<{ id: number }>("SELECT coalesce(max(id), 0) AS id FROM memory_items")?.id;
  const ids = new Map<number | undefined, number>();
  await inBatches(memory, items, (batch) => {
    for (const { files = [], ...record } of batch) {
      const space = ensureSpace(db, record.space);
      const sql =
        "SELECT id FROM memory_items WHERE space = ? AND digest = ? AND id <= ? AND (at = ? OR (status = 'active' AND status = ?))";
      const known = db.get<{ id: number }>(sql, space, record.digest, lastItem, record.at, record.status);
      const { id } = known ?? insert(db, space, { ...record, parent: ids.get(record.parent) }, record.digest, cx.now());
      for (const file of files)
        db.run(
          "INSERT OR IGNORE INTO memory_source_items VALUES (?, ?)",
          registerSource(memory, space, file.path, file.format),
          id,
        );
      ids.set(record.id, id);
      result[known ? "unchanged" : "added"]++;
    }
  });
  await inBatches(
    memory,
    items.filter(({ supersededBy }) => supersededBy),
    (batch) => {
      const sql = "UPDATE memory_items SET superseded_by = ? WHERE id = ? AND id > ?";
      for (const { id, supersededBy } of batch) db.run(sql, ids.get(supersededBy), ids.get(id), lastItem);
    },
  );
  await inBatches(memory, entities, (batch) => {
    for (const { space: name, entity, type, mentions } of batch) {
      const space = ensureSpace(db, name);
      mention(db, space, entity, type, 0);
      db.run(
        "UPDATE memory_entities SET mentions = ? WHERE space = ? AND key = ? AND id > ?",
        mentions,
        space,
        keyOf(entity),
        lastEntity,
      );
    }
  });
  const owners = items
    .filter(({ kind }) => kind === "decision")
    .flatMap(({ space }) => /^([\w-]+)\/owner$/.exec(space)?.[1] ?? []);
  for (const agentId of new Set(owners)) mirrorDecisions(cx, agentId);
  return result;
}
