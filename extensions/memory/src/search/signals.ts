import type { Item } from "../store/items.ts";
import { NEIGHBOURS, type Query, type Term } from "./candidates.ts";
import { nearness } from "./dates.ts";
import { ASKS_WHEN, FIRST_PERSON, SECOND_PERSON, TELLS_WHEN } from "./english.ts";
import type { Signal } from "./weights.ts";

const TYPICAL_TERMS = 14;
const FEEDBACK_ITEMS = 5;

export interface Reading {
  item: Item;
  terms: string[];
  /** The query's terms that it has. */
  matched: Term[];
  /** Their share of the query's weight. */
  coverage: number;
  signals: Partial<Record<Signal, number>>;
}

export interface Hit extends Reading {
  score: number;
}

const sum = <T>(values: readonly T[], of: (value: T) => number): number =>
  values.reduce((total, value) => total + of(value), 0);
const count = (text: string, pattern: RegExp): number => Math.log1p(text.match(pattern)?.length ?? 0);
const asks = (reading?: Reading): number => Number(/[?？]/.test(reading?.item.text ?? ""));

/** A turn of a dialogue leans on the turns around it. A statement, which names its subject, stands alone. */
function isTurn({ kind, seq, text, subject }: Item): boolean {
  return seq !== null && (kind === "said" || text.startsWith(`${subject}:`) || !text.includes(subject));
}

/** Measures each item against the query. `weights.ts` says what each signal means and what it is worth. */
export function readItems(query: Query, items: Item[]): Reading[] {
  const total = sum(query.terms, (term) => term.weight) || 1;
  const share = (terms: Term[]): number => sum(terms, (term) => term.weight) / total;
  const readings = items.map((item): Reading => {
    const terms = item.terms.replace(/(?<=^| )\d+_/g, "").split(" ");
    const matched = query.terms.filter((term) => terms.includes(term.text));
    return { item, terms, matched, coverage: share(matched), signals: {} };
  });
  const place = ({ space, session, seq }: Item, offset = 0): string =>
    `${space} ${(seq ?? Number.NaN) + offset} ${session}`;
  const byPlace = new Map(readings.filter(({ item }) => item.seq).map((reading) => [place(reading.item), reading]));
  const bestCoverage = Math.max(0.01, ...readings.map(({ coverage }) => coverage));
  const asksWhen = ASKS_WHEN.test(query.text);
  const asksName = /\b(?:names?|which|where|who)\b/i.test(query.text);
  const sessionBest = new Map<string | null, number>();
  for (const { item, coverage } of readings)
    sessionBest.set(item.session, Math.max(coverage, sessionBest.get(item.session) ?? 0));
  const echoes = feedback(query, readings);

  for (const reading of readings) {
    const { item, terms, matched, coverage } = reading;
    const missing = query.terms.filter((term) => !matched.includes(term));
    const near = (offset: number): Reading | undefined => byPlace.get(place(item, offset));
    const lent = (...offsets: number[]): number => {
      const lenders = offsets.flatMap((offset) => near(offset)?.matched ?? []);
      return share(missing.filter((term) => lenders.includes(term)));
    };
    const inSession = (term: Term): number => (item.seq && term.sessions.get(item.session ?? "")) || 0;
    const saturated = (term: Term): number => {
      const repeats = terms.filter((each) => each === term.text).length;
      return (2.2 * repeats) / (repeats + 1.2 * (0.5 + (0.5 * terms.length) / TYPICAL_TERMS));
    };
    const inOrder = query.terms.filter(
      (term, i) => i > 0 && terms[terms.indexOf(term.text) - 1] === query.terms[i - 1]?.text,
    );
    const names = count(item.text, /(?<=[a-z] |")[A-Z][a-z]{2,}/g);
    const tellsWhen = Number(TELLS_WHEN.test(item.text));
    reading.signals = {
      bm25: sum(matched, (term) => term.weight * saturated(term)) / total,
      lead: coverage / bestCoverage,
      phrase: share(inOrder),
      alike: share(missing.filter(({ text }) => text.length > 3 && terms.some((each) => sharesRoot(each, text)))),
      echo: echoes(reading),
      subject: Number(query.named.some(({ id }) => id === item.entity || id === item.object)),
      firstSubject: Number(query.named[0]?.id === item.entity),
      date: query.period ? nearness(query.period, item.at) : 0,
      when: Number(asksWhen) * tellsWhen,
      names: Number(asksName) * names,
      session: item.seq ? share(query.terms.filter(inSession)) : coverage,
      topic: item.seq ? sum(query.terms, (term) => term.weight * Math.log1p(inSession(term))) / total : coverage,
      length: Math.log((Math.min(terms.length, 40) + 1) / TYPICAL_TERMS),
      sessionBest: (item.seq ? (sessionBest.get(item.session) ?? 0) : coverage) / bestCoverage,
      words: matched.length / (query.terms.length || 1),
      ...(!isTurn(item) && { beside: lent(-1, 1), statedSession: share(query.terms.filter(inSession)) }),
      ...(isTurn(item) && {
        before: lent(-1),
        answer: asks(near(-1)) * (near(-1)?.coverage ?? 0),
        twoBefore: lent(-2),
        after: lent(1),
        twoAfter: lent(2),
        around: lent(-NEIGHBOURS, -2, -1, 1, 2, NEIGHBOURS),
        asks: Number(/[?？]\s*$/.test(item.text)),
        aboutSelf: count(item.text, FIRST_PERSON),
        aboutOther: count(item.text, SECOND_PERSON),
        news: tellsWhen,
        opening: 1 / (item.seq ?? 1),
      }),
    };
  }
  return readings;
}

/** Joins what the stemmer leaves apart, as `mentor` and `mentorship`. */
function sharesRoot(a: string, b: string): boolean {
  return a.length > 3 && (a.startsWith(b) || b.startsWith(a) || (a.length > 5 && b.startsWith(a.slice(0, 5))));
}

/** How much an item repeats the rarer words of the best matches, which finds other tellings of the same thing. */
function feedback(query: Query, readings: Reading[]): (reading: Reading) => number {
  const spread = new Map<string, number>();
  for (const { terms } of readings) for (const term of new Set(terms)) spread.set(term, (spread.get(term) ?? 0) + 1);
  const best = readings.toSorted((a, b) => b.coverage - a.coverage).slice(0, FEEDBACK_ITEMS);
  const lenders = best.map((lender) => ({
    lender,
    words: new Set(lender.terms).difference(new Set(query.terms.map(({ text }) => text))),
  }));
  const rarity = (term: string): number => Math.log(readings.length / (spread.get(term) ?? 1)) ** 2;
  return (reading) => {
    const own = [...new Set(reading.terms)];
    const shared = sum(lenders, ({ lender, words }) =>
      lender === reading ? 0 : lender.coverage * sum(own, (term) => (words.has(term) ? rarity(term) : 0)),
    );
    return Math.log1p(shared / own.length);
  };
}
