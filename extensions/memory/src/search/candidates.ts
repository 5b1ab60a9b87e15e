import { DAY_MS, type Database, wordsOf } from "../../../../core/lib/index.ts";
import { type Entity, entitiesNamedIn, IN_LIST, list } from "../store/entities.ts";
import { type Item, itemsById, itemsWhere } from "../store/items.ts";
import { type Period, periodIn } from "./dates.ts";
import { beginningOf, foreignStopWords, variantsOf } from "./languages.ts";
import { allOf } from "./match.ts";
import { bridgesOf, isCjk, queryTermsOf, sentencesOf, termsOf } from "./terms.ts";

/** These bounds keep a search's cost flat as memory grows. */
const MAX_QUERY_CHARS = 2000;
const COUNTED_TERMS = 200;
const MAX_TERMS = 32;
const POSTINGS_PER_TERM = 400;
const SEEDS = 80;
const SEEDS_WITH_NEIGHBOURS = 40;
const BY_DATE = 120;
const BY_ENTITY = 80;
/** A term that fewer items have is also looked up in its other forms. */
const SCARCE = 10;
/** The index entry of a short message, in bytes. */
const TYPICAL_BYTES = 250;
export const NEIGHBOURS = 3;
/** What another form of a word is worth, beside the word itself. */
export const ALIKE = 0.6;

/** What the talk around a question is worth, beside the question. */
const ASIDE = 0.6;

export interface Term {
  text: string;
  /** Its inverse document frequency. */
  weight: number;
  /** How many items have it, estimated for a common one. */
  items: number;
  /** What its other forms start with. */
  beginning?: string;
  /** Other terms that stand for it. */
  variants: string[];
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
  bytes: number;
}

function postings(db: Database, match: string, limit: number): Posting[] {
  const sql = `SELECT i.id, entity, octet_length(i.terms) AS bytes
    FROM memory_index CROSS JOIN memory_items i ON i.id = memory_index.rowid
    WHERE memory_index MATCH ? AND status = 'active' ORDER BY memory_index.rowid DESC LIMIT ?`;
  return db.all<Posting>(sql, match, limit);
}

/** From the index alone. Past the bound, from how closely the newest ones lie. */
function frequency(db: Database, match: string, size: number): number {
  const sql = `SELECT count(*) AS count, max(id) - min(id) + 1 AS span FROM
    (SELECT rowid AS id FROM memory_index WHERE memory_index MATCH ? ORDER BY rowid DESC LIMIT ${POSTINGS_PER_TERM})`;
  const { count = 0, span = 1 } = db.get<{ count: number; span: number }>(sql, match) ?? {};
  return count < POSTINGS_PER_TERM ? count : count * Math.max(1, size / span);
}

function speaks(db: Database, { id }: Entity): boolean {
  const sql = `SELECT count(seq) AS turns FROM (SELECT seq FROM memory_items
    WHERE entity = ? AND kind IN ('said', 'observation') LIMIT 20)`;
  return (db.get<{ turns: number }>(sql, id)?.turns ?? 0) >= 3;
}

/** The rarest of a question's terms that memory has, in the question's order. The rest fill what room is left. */
function termsFor(db: Database, spaces: number[], size: number, words: string[], question: string): Term[] {
  const asked = sentencesOf(question)
    .filter((sentence) => /[?？؟]\s*$/.test(sentence))
    .join(" ");
  const inQuestion = [...queryTermsOf(asked), ...bridgesOf(asked)];
  const isAside = (text: string): boolean => inQuestion.length > 1 && !inQuestion.includes(text);
  const all = [...new Set([...words, ...bridgesOf(question)])].slice(-COUNTED_TERMS).flatMap((text): Term[] => {
    const items = frequency(db, allOf(spaces, [text]), size);
    const isBridge = !words.includes(text);
    const weight =
      Math.log(1 + (Math.max(0, size - items) + 0.5) / (Math.max(items, 1) + 0.5)) *
      (isBridge ? ALIKE : 1) *
      (isAside(text) ? ASIDE : 1);
    return isBridge && items === 0 ? [] : [{ text, weight, items, variants: variantsOf(text) }];
  });
  const rarest = all
    .toSorted((a, b) => Number(a.items === 0) - Number(b.items === 0) || b.weight - a.weight)
    .slice(0, MAX_TERMS);
  return all
    .filter((term) => rarest.includes(term))
    .map((term) => ({ ...term, beginning: isCjk(term.text) ? undefined : beginningOf(term.text) }));
}

/** An expression for a term's other forms: longer ones, shorter ones and variants. */
function otherForms(spaces: number[], { text, beginning, variants }: Term): string {
  return spaces
    .flatMap((space) => [
      ...(beginning ? [`"${space}_${beginning}"*`] : []),
      ...variants.map((each) => `"${space}_${each}"`),
    ])
    .map((form) => `(${form} NOT (${allOf(spaces, [text])}))`)
    .join(" OR ");
}

/** Reads a question, and finds the few hundred items that are worth ranking. */
export function gather(db: Database, spaces: number[], question: string, now: number): { query: Query; items: Item[] } {
  // People put their question before or after what they paste.
  const half = MAX_QUERY_CHARS / 2;
  const text = (
    question.length > MAX_QUERY_CHARS ? `${question.slice(0, half)} ${question.slice(-half)}` : question
  ).toWellFormed();
  const sql = `SELECT total(items) AS size, max((SELECT max(at) FROM memory_items WHERE space = s.id)) AS latest
    FROM memory_spaces s WHERE id ${IN_LIST}`;
  const { size = 0, latest } = db.get<{ size: number; latest: number | null }>(sql, list(spaces)) ?? {};
  const { period, rest } = periodIn(text, now, latest ?? now, foreignStopWords(wordsOf(text)) !== undefined);
  const named = entitiesNamedIn(db, spaces, text);
  // A speaker's name mostly stands in what others say to them, so it is a boost and not a search term.
  const speakers = named.filter((entity) => speaks(db, entity)).flatMap(({ name }) => termsOf(name));
  const isContent = (term: string): boolean => !speakers.includes(term);
  // Stop words are still found when they are asked for alone: the index has the Chinese ones, and those that are names.
  const stops = [...termsOf(text), ...wordsOf(text).flatMap((word) => (text.includes(" ") ? [] : [word, `${word}_`]))];
  const words = [queryTermsOf(rest).filter(isContent), queryTermsOf(text)].find((each) => each.length > 0) ?? stops;
  const terms = termsFor(db, spaces, size, words, rest);

  const scores = new Map<number, number>();
  const credit = (found: Posting[], weight: number): void => {
    for (const { id, entity, bytes } of found) {
      const boost = named.some((each) => each.id === entity) ? 1.5 : 1;
      scores.set(id, (scores.get(id) ?? 0) + (weight * boost) / Math.sqrt(Math.max(1, bytes / TYPICAL_BYTES)));
    }
  };
  for (const term of terms) {
    const found = term.items > 0 ? postings(db, allOf(spaces, [term.text]), POSTINGS_PER_TERM) : [];
    credit(found, term.weight);
    const others = term.items < SCARCE && otherForms(spaces, term);
    if (others) credit(postings(db, others, SEEDS / 4), ALIKE * term.weight);
  }
  // Only the newest items of a common term were read. An older one is still found if it has the rarest two, or all.
  const common = terms.filter(({ items }) => items >= POSTINGS_PER_TERM).sort((a, b) => b.weight - a.weight);
  for (const count of common.length > 1 ? new Set([2, common.length]) : []) {
    const together = common.slice(0, count);
    const found = postings(
      db,
      allOf(
        spaces,
        together.map((term) => term.text),
      ),
      SEEDS / 4,
    );
    for (const { weight } of together) credit(found, weight);
  }

  const ids = [...scores].sort((a, b) => b[1] - a[1] || b[0] - a[0]).map(([id]) => id);
  const around = `SELECT n.id FROM memory_items i JOIN memory_items n ON n.space = i.space AND n.session = i.session
    AND n.seq BETWEEN i.seq - ${NEIGHBOURS} AND i.seq + ${NEIGHBOURS} WHERE i.id ${IN_LIST} AND n.status = 'active'`;
  const more = db.all<{ id: number }>(around, list(ids.slice(0, SEEDS_WITH_NEIGHBOURS))).map(({ id }) => id);
  const items = itemsById(db, new Set([...ids.slice(0, SEEDS), ...more]));
  for (const space of period ? spaces : []) {
    const where = "i.space = ? AND at BETWEEN ? AND ? AND +status = 'active' ORDER BY at LIMIT ?";
    items.push(...itemsWhere(db, where, space, period?.from, (period?.to ?? 0) + 7 * DAY_MS, BY_DATE));
  }
  for (const { id } of named.slice(0, 4))
    items.push(...itemsWhere(db, "entity = ? AND status = 'active' LIMIT ?", id, BY_ENTITY));
  return { query: { text, terms, named, period }, items: [...new Map(items.map((item) => [item.id, item])).values()] };
}
