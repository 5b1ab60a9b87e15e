import { DAY_MS, type Database } from "../../../../core/lib/index.ts";
import { type Entity, entitiesNamedIn, IN_LIST, list } from "../store/entities.ts";
import { type Item, itemsById, itemsWhere } from "../store/items.ts";
import { type Period, periodIn } from "./dates.ts";
import { queryTermsOf, termsOf } from "./terms.ts";

/** These bounds keep a search's cost flat as memory grows. */
const MAX_QUERY_CHARS = 2000;
const MAX_TERMS = 24;
const POSTINGS_PER_TERM = 400;
const SEEDS = 80;
const SEEDS_WITH_NEIGHBOURS = 40;
const BY_DATE = 120;
const BY_ENTITY = 80;
export const NEIGHBOURS = 3;

export interface Term {
  text: string;
  /** Its inverse document frequency. */
  weight: number;
  /** How many items have it, up to a bound. */
  items: number;
  /** In how many items of each session it stands. */
  sessions: Map<string, number>;
}

export interface Query {
  text: string;
  terms: Term[];
  named: Entity[];
  period?: Period;
}

interface Posting {
  id: number;
  entity: number;
  session: string | null;
}

/** An expression for the index, where each space has terms of its own. */
export function allOf(spaces: number[], terms: readonly string[]): string {
  return spaces.map((space) => `(${terms.map((term) => `"${space}_${term}"`).join(" AND ")})`).join(" OR ");
}

function postings(db: Database, match: string, limit: number): Posting[] {
  const sql = `SELECT i.id, entity, iif(seq IS NULL, NULL, session) AS session FROM memory_index CROSS JOIN memory_items i
    ON i.id = memory_index.rowid WHERE memory_index MATCH ? AND status = 'active' ORDER BY memory_index.rowid DESC LIMIT ?`;
  return db.all<Posting>(sql, match, limit);
}

function speaks(db: Database, { id }: Entity): boolean {
  const sql = `SELECT count(seq) AS turns FROM (SELECT seq FROM memory_items
    WHERE entity = ? AND kind IN ('said', 'observation') LIMIT 20)`;
  return (db.get<{ turns: number }>(sql, id)?.turns ?? 0) >= 3;
}

/** Reads a question, and finds the few hundred items that are worth ranking. */
export function gather(db: Database, spaces: number[], question: string, now: number): { query: Query; items: Item[] } {
  const text = question.slice(0, MAX_QUERY_CHARS).toWellFormed();
  const sql = `SELECT total(items) AS size, max((SELECT max(at) FROM memory_items WHERE space = s.id)) AS latest
    FROM memory_spaces s WHERE id ${IN_LIST}`;
  const { size = 0, latest } = db.get<{ size: number; latest: number | null }>(sql, list(spaces)) ?? {};
  const { period, rest } = periodIn(text, now, latest ?? now);
  const named = entitiesNamedIn(db, spaces, text);
  // A speaker's name mostly stands in what others say to them, so it is a boost and not a search term.
  const speakers = named.filter((entity) => speaks(db, entity)).flatMap(({ name }) => queryTermsOf(name));
  const content = queryTermsOf(rest).filter((term) => !speakers.includes(term));
  // The index has all Chinese words, so one that is a stop word is still found when it is asked for alone.
  const words = ([content, queryTermsOf(text)].find((each) => each.length > 0) ?? [...new Set(termsOf(text))]).slice(
    0,
    MAX_TERMS,
  );

  const scores = new Map<number, number>();
  const credit = (found: Posting[], weight: number): void => {
    for (const { id, entity } of found)
      scores.set(id, (scores.get(id) ?? 0) + weight * (named.some((each) => each.id === entity) ? 1.5 : 1));
  };
  const weightOf = (found: Posting[]): number => {
    const span = (found[0]?.id ?? 0) - (found.at(-1)?.id ?? 0) + 1;
    const count = found.length < POSTINGS_PER_TERM ? found.length : found.length * Math.max(1, size / span);
    return Math.log(1 + (Math.max(0, size - count) + 0.5) / (Math.max(count, 1) + 0.5));
  };
  const common: Term[] = [];
  const terms = words.map((word): Term => {
    const found = postings(db, allOf(spaces, [word]), POSTINGS_PER_TERM);
    const term = { text: word, weight: weightOf(found), items: found.length, sessions: new Map<string, number>() };
    for (const { session } of found) if (session) term.sessions.set(session, (term.sessions.get(session) ?? 0) + 1);
    if (found.length === POSTINGS_PER_TERM) common.push(term);
    credit(found, term.weight);
    return term;
  });
  // Only the newest items of a common term were read. An older one is still found if it has the rarest two, or all.
  for (const count of common.length > 1 ? new Set([2, common.length]) : []) {
    const together = common.toSorted((a, b) => b.weight - a.weight).slice(0, count);
    const match = allOf(
      spaces,
      together.map((term) => term.text),
    );
    for (const { weight } of together) credit(postings(db, match, SEEDS / 4), weight);
  }

  const ids = [...scores].sort((a, b) => b[1] - a[1] || b[0] - a[0]).map(([id]) => id);
  const seeds = itemsById(db, ids.slice(0, SEEDS));
  const best = new Set(ids.slice(0, SEEDS_WITH_NEIGHBOURS));
  const around = `SELECT n.id FROM memory_items i JOIN memory_items n ON n.space = i.space AND n.session = i.session
    AND n.seq BETWEEN i.seq - ${NEIGHBOURS} AND i.seq + ${NEIGHBOURS} WHERE i.id ${IN_LIST} AND n.status = 'active'`;
  const more = db.all<{ id: number }>(around, list(best)).map(({ id }) => id);
  const items = [...seeds, ...itemsById(db, new Set(more).difference(new Set(ids.slice(0, SEEDS))))];
  for (const space of period ? spaces : []) {
    const where = "i.space = ? AND at BETWEEN ? AND ? AND +status = 'active' ORDER BY at LIMIT ?";
    items.push(...itemsWhere(db, where, space, period?.from, (period?.to ?? 0) + 7 * DAY_MS, BY_DATE));
  }
  for (const { id } of named.slice(0, 4))
    items.push(...itemsWhere(db, "entity = ? AND status = 'active' LIMIT ?", id, BY_ENTITY));
  return { query: { text, terms, named, period }, items: [...new Map(items.map((item) => [item.id, item])).values()] };
}
