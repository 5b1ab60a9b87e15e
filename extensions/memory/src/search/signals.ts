import { isStopWord } from "../../../../core/lib/index.ts";
import { isSelf } from "../graph/people.ts";
import type { Item } from "../store/items.ts";
import { ALIKE, NEIGHBOURS, type Query, type Term } from "./candidates.ts";
import { ASKS_NOW, nearness } from "./dates.ts";
import { isCjk } from "./terms.ts";
import type { Signal } from "./weights.ts";

/** The terms of a message that says one thing. */
const PASSAGE_TERMS = 30;
/** What one character of a Chinese word is worth, beside the word. */
const PART = 0.25;
/** How much recency counts between statements that match alike, when the question does not ask for the latest. */
const TIE_BREAK = 0.1;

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

interface Match extends Reading {
  /** In words: unspaced text has a term for each character and each pair. */
  length: number;
  /** For each of the query's terms, how strongly it has it: BM25's factor, less for another form of the word. */
  strengths: number[];
  /** The weight of the query's terms in its best passage. */
  passage: number;
  /** The weight of those that follow one another as in the query. */
  phrase: number;
}

const sum = <T>(values: readonly T[], of: (value: T, i: number) => number): number =>
  values.reduce((total, value, i) => total + of(value, i), 0);
const asks = (text: string): boolean => /[?？؟]/.test(text);

/** A turn of a dialogue leans on the turns around it. A statement, which names its subject, stands alone. */
function isTurn({ kind, seq, text, subject }: Item): boolean {
  return seq !== null && (kind === "said" || text.startsWith(`${subject}:`) || !text.includes(subject));
}

function matcher({ terms: asked }: Query): (item: Item) => Match {
  // Candidates share most of their words, so each is compared with the query once.
  const known = new Map<string, { text: string; as: number; credit: number; words: number }>();
  const read = (entry: string) => {
    const text = entry.slice(entry.indexOf("_") + 1);
    const exact = asked.findIndex((term) => term.text === text);
    const isAlike = ({ beginning, variants }: Term): boolean =>
      Boolean(beginning && text.startsWith(beginning)) || variants.includes(text);
    const isPart = (term: Term): boolean => text.length === 1 && term.text.includes(text) && !isStopWord(text);
    const [other, credit, words] = isCjk(text) ? [isPart, PART, 0.25] : [isAlike, ALIKE, 1];
    const word = { text, as: exact < 0 ? asked.findIndex(other) : exact, credit: exact < 0 ? credit : 1, words };
    known.set(entry, word);
    return word;
  };
  const total = sum(asked, ({ weight }) => weight) || 1;
  return (item) => {
    const terms: string[] = [];
    const credits = asked.map(() => 0);
    const seen: { as: number; credit: number; at: number }[] = [];
    let length = 0;
    for (const entry of item.terms.split(" ")) {
      const { text, as, credit, words } = known.get(entry) ?? read(entry);
      terms.push(text);
      length += words;
      if (as < 0) continue;
      seen.push({ as, credit, at: length });
      credits[as] = Math.max(credit, credits[as] ?? 0);
    }
    const found = seen.filter(({ as, credit }) => credit === credits[as]);
    const repeats = asked.map(() => 0);
    for (const { as } of found) repeats[as] = (repeats[as] ?? 0) + 1;
    const damping = 1.2 * (0.4 + (0.6 * length) / PASSAGE_TERMS);
    const strengths = repeats.map((count, i) => ((credits[i] ?? 0) * count * 2.2) / (count + damping));
    const weightOf = (some: typeof found): number =>
      sum(
        [...new Map(some.map(({ as, credit }) => [as, credit]))],
        ([as, credit]) => credit * (asked[as]?.weight ?? 0),
      );
    const windows = (length <= PASSAGE_TERMS ? found.slice(0, 1) : found).map(({ at }, i) =>
      weightOf(found.slice(i, i + PASSAGE_TERMS).filter((each) => each.at < at + PASSAGE_TERMS)),
    );
    const inOrder = found.filter(({ as, at }, i) => found[i - 1]?.as === as - 1 && at - (found[i - 1]?.at ?? 0) <= 1.5);
    const matched = asked.filter((_, i) => credits[i] === 1);
    const coverage = sum(matched, ({ weight }) => weight) / total;
    return {
      item,
      terms,
      matched,
      coverage,
      signals: {},
      length,
      strengths,
      passage: Math.max(0, ...windows),
      phrase: weightOf(inOrder),
    };
  };
}

/** Measures each item against the query. `weights.ts` says what each signal means and what it is worth. */
export function readItems(query: Query, items: Item[]): Reading[] {
  const matches = items.map(matcher(query));
  const weighed = (of: (i: number, term: Term) => number): number =>
    sum(query.terms, (term, i) => term.weight * of(i, term));
  // Against the best match, not the whole question, so that small talk around a question does not flatten the scores.
  const best = Math.max(0.01, ...matches.map(({ passage }) => passage));
  const place = ({ space, session, seq }: Item, offset = 0): string =>
    `${space} ${(seq ?? Number.NaN) + offset} ${session}`;
  const byPlace = new Map(matches.filter(({ item }) => item.seq).map((match) => [place(match.item), match]));
  const sessionBest = new Map<string | null, number>();
  for (const { item, passage } of matches)
    sessionBest.set(item.session, Math.max(passage, sessionBest.get(item.session) ?? 0));
  const timeliness = timely(query, matches, best);
  const asksOfSelf =
    query.named.length === 0 && /\b(?:I|[Mm]y)\b|我/.test(query.text) && !/\b[Yy]ou\b|你/.test(query.text);

  for (const match of matches) {
    const { item, strengths, length } = match;
    const turn = isTurn(item);
    const near = (offset: number): Match | undefined => byPlace.get(place(item, offset));
    const lenders = Array.from({ length: item.seq ? 2 * NEIGHBOURS + 1 : 0 }, (_, i) => i - NEIGHBOURS).flatMap(
      (offset) => {
        const lender = offset !== 0 && near(offset);
        // What is said later leans on what came before, more than the other way.
        return lender ? { lender, share: (offset < 0 ? 1 : 0.6) * 0.8 ** (Math.abs(offset) - 1) } : [];
      },
    );
    const lent = (i: number): number =>
      Math.max(0, ...lenders.map(({ lender, share }) => share * Math.min(1, lender.strengths[i] ?? 0)));
    const before = turn ? near(-1) : undefined;
    const subject = query.named.findIndex(({ id }) => id === item.entity || id === item.object);
    const isAskersOwn = asksOfSelf && isSelf(item.subject);
    match.signals = {
      words: weighed((i) => strengths[i] ?? 0) / best,
      passage: match.passage / best,
      phrase: match.phrase / best,
      subject: subject === 0 ? 1 : subject > 0 || isAskersOwn ? 0.6 : 0,
      date: timeliness(match),
      context: ((turn ? 1 : 0.5) * weighed((i) => (strengths[i] ? 0 : lent(i)))) / best,
      answer: before && asks(before.item.text.slice(-200)) ? before.passage / best : 0,
      session: (item.seq ? (sessionBest.get(item.session) ?? 0) : match.passage) / best,
      length: turn || length > PASSAGE_TERMS ? Math.abs(Math.log((length + 1) / PASSAGE_TERMS)) : 0,
      opening: turn ? 1 / (item.seq ?? 1) : 0,
    };
  }
  return matches;
}

/** Nearness to the time that the question names. Without one, the newest of the items that match alike leads. */
function timely({ period, text }: Query, matches: Match[], best: number): (match: Match) => number {
  if (period) return ({ item }) => nearness(period, item.at);
  const keyOf = ({ item, matched }: Match): string => `${item.entity} ${matched.map((term) => term.text)}`;
  const spans = new Map<string, [number, number]>();
  for (const match of matches) {
    const [from, to] = spans.get(keyOf(match)) ?? [Infinity, -Infinity];
    spans.set(keyOf(match), [Math.min(from, match.item.at), Math.max(to, match.item.at)]);
  }
  const asksNow = ASKS_NOW.test(text);
  return (match) => {
    const [from, to] = spans.get(keyOf(match)) ?? [0, 0];
    const newness = to > from ? (match.item.at - from) / (to - from) : 1;
    return ((asksNow ? 0.5 : match.item.seq ? 0 : TIE_BREAK) * newness * match.passage) / best;
  };
}
