import { type Database, UsageError } from "../../../../core/lib/index.ts";
import type { Memory } from "../access.ts";
import { allOf } from "../search/candidates.ts";
import { isCjk, termsOf, unitsOf } from "../search/terms.ts";
import { entitiesCalled, IN_LIST, list, spaceIds } from "../store/entities.ts";
import { type Draft, type Item, itemsWhere, relationKey, type Saved, save, setStatus } from "../store/items.ts";

export interface Criteria {
  subject?: string;
  target?: string;
  relation?: string;
  sessionId?: string;
  id?: number;
}

/** One durable transaction: what it acknowledged survives a kill. */
export function write<T>({ db, scope }: Memory, work: () => T): Promise<T> {
  // A script can wait for another one's import, where a person in a chat should not.
  return db.write(work, { durable: true, patienceMs: scope.local ? 30_000 : undefined });
}

/** Saves with the caller's session and turn as its origin, unless the draft names another. */
export function store({ now, db, scope, space }: Memory, draft: Draft): Saved {
  const origin = { session: draft.session ?? scope.sessionKey, turn: draft.turn ?? scope.runId };
  return save(db, space, { ...draft, ...origin }, now());
}

export const fact = (subject: string, relation: string, target: string): Draft => ({
  kind: "fact",
  subject,
  relation,
  target,
});

/** The items of any status that meet every criterion. */
export function matching(db: Database, spaceNames: string[], criteria: Criteria): Item[] {
  const { subject, target, relation, sessionId, id } = criteria;
  if (!subject && !target && !relation && !sessionId && id === undefined)
    throw new UsageError("criteria must name a subject, target, relation, sessionId or id");
  const spaces = spaceIds(db, spaceNames);
  const idsOf = (name: string): string => list(entitiesCalled(db, spaces, [name]).map((entity) => entity.id));
  const conditions = [
    [`${subject || target || id ? "+" : ""}i.space ${IN_LIST}`, list(spaces)],
    subject && [`entity ${IN_LIST}`, idsOf(subject)],
    target && [`object ${IN_LIST}`, idsOf(target)],
    sessionId && ["session = ?", sessionId],
    id !== undefined && ["i.id = ?", id],
  ].filter((condition) => Array.isArray(condition));
  const items = itemsWhere(db, conditions.map(([sql]) => sql).join(" AND "), ...conditions.map(([, value]) => value));
  return relation ? items.filter((item) => relationKey(item.relation ?? "") === relationKey(relation)) : items;
}

export function active(db: Database, spaces: string[], criteria: Criteria): Item[] {
  return matching(db, spaces, criteria).filter(({ status }) => status === "active");
}

/** Whether a name is specific enough to stand for its fact: `Lisbon` is, `3` and `yes` are not. */
export const isTelling = (name: string): boolean => name.length >= (isCjk(name) ? 2 : 4);

/** The captured words that tell what an item says. */
export function retellings(db: Database, item: Item): Item[] {
  const phrase = item.target ?? item.text;
  const terms = termsOf(phrase).slice(0, 8);
  if (terms.length === 0) return [];
  const where = "i.id IN (SELECT rowid FROM memory_index WHERE memory_index MATCH ?) AND captured_in IS NOT NULL";
  const has = (text: string, part: string): boolean =>
    ` ${unitsOf(text).join(" ")} `.includes(` ${unitsOf(part).join(" ")} `);
  return itemsWhere(db, where, allOf([item.space], terms)).filter(
    ({ text }) => has(text, phrase) && (isTelling(phrase) || has(text, item.subject)),
  );
}

/** Takes items out of recall, and marks the conversation that told them, so that it does not bring them back. */
export function retire({ now, db }: Memory, items: Item[], successor?: number): void {
  setStatus(db, items, successor ? "superseded" : "deleted", now(), successor);
  const told = items.flatMap((item) => retellings(db, item)).map(({ id }) => id);
  db.run(`UPDATE memory_items SET outdated = 1 WHERE id ${IN_LIST}`, list(told));
}

/** Stores `draft` in place of `old`, and returns how many facts it replaced. */
export function replace(memory: Memory, old: Item[], draft: Draft): number {
  const { id } = store(memory, { ...draft, pinned: old.some((item) => item.pinned) || undefined });
  const replaced = old.filter((item) => item.id !== id);
  retire(memory, replaced, id);
  return replaced.length;
}

/** Gives each subject of the matching facts the new relation, in the space where the old one was. */
export function supersede(memory: Memory, criteria: Criteria, next: { relation?: string; target: string }): number {
  let count = 0;
  for (const space of memory.writable) {
    const facts = active(memory.db, [space], criteria).filter(({ kind }) => kind === "fact");
    for (const [subject, old] of Map.groupBy(facts, (item) => item.subject))
      count += replace({ ...memory, space }, old, fact(subject, next.relation ?? old[0]?.relation ?? "", next.target));
  }
  return count;
}
