import { type Database, UsageError } from "../../../../core/lib/index.ts";
import type { Memory } from "../access.ts";
import { allOf } from "../search/match.ts";
import { isCjk, queryTermsOf, termsOf, unitsOf } from "../search/terms.ts";
import { entitiesCalled, IN_LIST, list, spaceIds } from "../store/entities.ts";
import { type Draft, type Item, itemsWhere, relationKey, type Saved, save, setStatus } from "../store/items.ts";
import { slotOf } from "./current.ts";
import { isSelf } from "./people.ts";

const MOST_WORDS = 40;

export interface Criteria {
  subject?: string;
  target?: string;
  relation?: string;
  sessionId?: string;
  id?: number;
  /** Anything that has all of these words, in any of their forms. */
  words?: string;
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

/** The items of any status that have all of these words. */
export function mentioning(db: Database, spaceNames: string[], words: string): Item[] {
  const [spaces, terms] = [spaceIds(db, spaceNames), queryTermsOf(words).slice(0, MOST_WORDS)];
  if (spaces.length === 0 || terms.length === 0) return [];
  return itemsWhere(db, "i.id IN (SELECT rowid FROM memory_index WHERE memory_index MATCH ?)", allOf(spaces, terms));
}

/** The items of any status that meet every criterion. */
export function matching(db: Database, spaceNames: string[], criteria: Criteria): Item[] {
  const { subject, target, relation, sessionId, id, words } = criteria;
  if (!words && !subject && !target && !relation && !sessionId && id === undefined)
    throw new UsageError("criteria must name a subject, target, relation, sessionId, id or words");
  const spaces = spaceIds(db, spaceNames);
  const idsOf = (name: string): string => list(entitiesCalled(db, spaces, [name]).map((entity) => entity.id));
  const conditions = [
    [`${subject || target || id || words ? "+" : ""}i.space ${IN_LIST}`, list(spaces)],
    subject && [`entity ${IN_LIST}`, idsOf(subject)],
    target && [`object ${IN_LIST}`, idsOf(target)],
    sessionId && ["session = ?", sessionId],
    id !== undefined && ["i.id = ?", id],
    words && [`i.id ${IN_LIST}`, list(mentioning(db, spaceNames, words).map((item) => item.id))],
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

/**
 * Takes items out of recall, with the conversation that told them, which it returns. Words that only share a name with a
 * fact, or that were corrected, stay searchable as possibly outdated.
 */
export function retire({ now, db }: Memory, items: Item[], successor?: number): Item[] {
  const status = successor ? "superseded" : "deleted";
  setStatus(db, items, status, now(), successor);
  return items.flatMap((item) => {
    const told = retellings(db, item).filter((each) => each.status === "active" && each.id !== successor);
    const isSame = ({ kind, text, turn }: Item): boolean => {
      const terms = termsOf(text);
      const names = (name: string | null): boolean => queryTermsOf(name ?? "").some((term) => terms.includes(term));
      if (!item.target || (turn && turn === item.turn)) return true;
      if (!isSelf(item.subject)) return names(item.subject);
      return kind !== "quote" || names(item.relation) || slotOf(text) === slotOf(item.text);
    };
    const gone = told.filter((each) => isSame(each) && (!successor || each.kind === "quote"));
    setStatus(db, gone, status, now(), successor);
    const doubted = told.filter(({ kind }) => kind !== "quote").map(({ id }) => id);
    db.run(`UPDATE memory_items SET outdated = 1 WHERE id ${IN_LIST}`, list(doubted));
    return told;
  });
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
