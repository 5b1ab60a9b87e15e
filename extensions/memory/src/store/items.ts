import { blake3, type Database, redactSecrets } from "../../../../core/lib/index.ts";
import { termsOf } from "../search/terms.ts";
import { dropOrphans, ensureSpace, IN_LIST, keyOf, list, mention } from "./entities.ts";

export const KINDS = ["fact", "observation", "said", "decision", "step", "quote"] as const;
export const STATUSES = ["active", "deleted", "superseded", "archived"] as const;
export const PRIORITIES = ["low", "normal", "high", "critical"] as const;
export type Status = (typeof STATUSES)[number];

/** A fact is a relation between two entities. Every other kind is a text about one; a quote is a line of a card. */
export interface Item {
  id: number;
  space: number;
  kind: (typeof KINDS)[number];
  entity: number;
  subject: string;
  relation: string | null;
  object: number | null;
  target: string | null;
  text: string;
  /** Its search terms, each with its space's prefix. */
  terms: string;
  status: Status;
  confidence: number;
  /** How often it was stated. */
  strength: number;
  priority: (typeof PRIORITIES)[number];
  pinned: number;
  outdated: number;
  at: number;
  changedAt: number;
  session: string | null;
  turn: string | null;
  /** Its place in its session's dialogue, if it is part of one. */
  seq: number | null;
  ref: string | null;
  /** The file that it came from, unless it was also stated directly. */
  source: string | null;
  /** The conversation that it goes with, unless it was stored on purpose. */
  capturedIn: string | null;
  /** JSON. */
  data: string | null;
  supersededBy: number | null;
  parent: number | null;
  /** Something newer contradicts it. Not stored: `successorFinder` sets it. */
  earlier?: boolean;
}

type Derived = "id" | "space" | "entity" | "object" | "terms" | "pinned" | "data" | "earlier";

export interface Draft extends Partial<Omit<Item, Derived>> {
  kind: Item["kind"];
  subject: string;
  subjectType?: string;
  targetType?: string;
  pinned?: boolean;
  data?: Record<string, unknown>;
  /** Appends it to its session's dialogue. */
  threaded?: boolean;
  /** What, beside its text, tells it from another item. */
  identity?: unknown;
}

export interface Saved {
  id: number;
  created: boolean;
  createdEntities: number;
}

const SELECT = `SELECT i.id, i.space, kind, entity, s.name AS subject, relation, object, o.name AS target, text, terms,
  status, confidence, strength, priority, pinned, outdated, at, changed_at AS changedAt, session, turn, seq, ref, source,
  captured_in AS capturedIn, data, superseded_by AS supersededBy, parent
  FROM memory_items i CROSS JOIN memory_entities s ON s.id = entity LEFT JOIN memory_entities o ON o.id = object`;

/** `where` is SQL of our own, over `memory_items i`. Outside text goes in `values`. */
export function itemsWhere(db: Database, where: string, ...values: unknown[]): Item[] {
  return db.all<Item>(`${SELECT} WHERE ${where}`, ...values);
}

export function itemsById(db: Database, ids: Iterable<number>): Item[] {
  return itemsWhere(db, `i.id ${IN_LIST}`, list(ids));
}

export function dataOf({ data }: Item): Record<string, unknown> {
  return data ? JSON.parse(data) : {};
}

/** `works_at`, `Works At` and `works-at` are one relation. */
export const relationKey = (relation: string): string => keyOf(relation.replace(/[_-]/g, " "));

/** SQLite cuts text at a NUL and garbles half a surrogate pair. */
export const clean = (text: string): string => redactSecrets(text.toWellFormed().replaceAll("\0", " ")).trim();

export function digestOf({ kind, subject, relation, target, text, identity }: Draft): string {
  const body = kind === "fact" ? [relationKey(relation ?? ""), keyOf(clean(target ?? ""))] : [clean(text ?? "")];
  return blake3(JSON.stringify([kind, keyOf(clean(subject)), ...body, identity])).slice(0, 24);
}

/** Adds an item, or strengthens the active one that says the same. Call it inside `db.write`. */
export function save(db: Database, spaceName: string, draft: Draft, now: number): Saved {
  const space = ensureSpace(db, spaceName);
  const digest = digestOf(draft);
  const sql = "SELECT id FROM memory_items WHERE space = ? AND digest = ? AND status = 'active'";
  const known = db.get<{ id: number }>(sql, space, digest);
  if (!known) return insert(db, space, draft, digest, now);

  mention(db, space, clean(draft.subject), draft.subjectType);
  if (draft.target) mention(db, space, clean(draft.target), draft.targetType);
  db.run(
    `UPDATE memory_items SET strength = strength + 1, confidence = max(confidence, @confidence), changed_at = @now,
       at = iif(kind = 'quote', @now, at),
       priority = coalesce(@priority, priority), pinned = coalesce(@pinned, pinned), outdated = 0, source = NULL,
       data = iif(@capturedIn IS NULL, coalesce(@data, data), data),
       captured_in = iif(@capturedIn IS NULL, NULL, captured_in) WHERE id = @id`,
    {
      id: known.id,
      now,
      confidence: draft.confidence ?? 1,
      priority: draft.priority,
      pinned: draft.pinned === undefined ? null : Number(draft.pinned),
      capturedIn: draft.capturedIn,
      data: draft.data && JSON.stringify(draft.data),
    },
  );
  return { id: known.id, created: false, createdEntities: 0 };
}

export function indexTermsOf(item: Pick<Item, "space" | "kind" | "subject" | "object" | "text" | "seq">): string {
  // A speaker is not what their words are about.
  const searched =
    item.object || item.kind === "said" || item.kind === "quote" || item.seq
      ? item.text
      : `${item.subject} ${item.text}`;
  return termsOf(searched)
    .map((term) => `${item.space}_${term}`)
    .join(" ");
}

export function insert(db: Database, space: number, draft: Draft, digest: string, now: number): Saved {
  const subject = mention(db, space, clean(draft.subject), draft.subjectType);
  const object = draft.target ? mention(db, space, clean(draft.target), draft.targetType) : undefined;
  const relation = draft.relation && clean(draft.relation);
  const text = object ? `${subject.name} ${relation} ${object.name}` : clean(draft.text ?? "");
  const last = "SELECT coalesce(max(seq), 0) + 1 AS seq FROM memory_items WHERE space = ? AND session = ?";
  const seq = (draft.threaded ? db.get<{ seq: number }>(last, space, draft.session)?.seq : draft.seq) ?? null;
  const { lastInsertRowid } = db.run(
    `INSERT INTO memory_items VALUES (NULL${", ?".repeat(25)})`,
    [space, draft.kind, subject.id, relation, object?.id, text],
    indexTermsOf({ space, kind: draft.kind, subject: subject.name, object: object?.id ?? null, text, seq }),
    [digest, draft.status ?? "active", draft.confidence ?? 1, draft.strength ?? 1, draft.priority ?? "normal"],
    [Number(draft.pinned ?? false), draft.outdated ?? 0, draft.at ?? now, draft.changedAt ?? now],
    [draft.session, draft.turn, seq],
    [draft.ref, draft.source, draft.capturedIn, draft.data && JSON.stringify(draft.data), null, draft.parent],
  );
  const createdEntities = [subject, object].filter((entity) => entity?.mentions === 1).length;
  return { id: Number(lastInsertRowid), created: true, createdEntities };
}

export function setStatus(db: Database, items: Item[], status: Status, now: number, successor?: number): void {
  const ids = list(items.map(({ id }) => id));
  const sql = `UPDATE memory_items SET status = ?, changed_at = ?, superseded_by = coalesce(?, superseded_by)
    WHERE id ${IN_LIST} OR parent ${IN_LIST}`;
  db.run(sql, status, now, successor, ids, ids);
}

/** Deletes items for good, and returns the names of the entities that went with them. */
export function remove(db: Database, items: Item[]): string[] {
  const ids = list(items.map(({ id }) => id));
  const all = [...items, ...itemsWhere(db, `parent ${IN_LIST}`, ids)];
  db.run(`DELETE FROM memory_items WHERE id ${IN_LIST}`, ids);
  return dropOrphans(db, new Set(all.flatMap(({ entity, object }) => [entity, object])));
}
