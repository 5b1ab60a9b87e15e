import { isStopWord, prefixOf } from "../../../../core/lib/index.ts";
import type { Job, RelevanceScorer } from "./types.ts";

const MAX_TERMS = 32;
const MAX_QUERY_CHARS = 4000;
const CJK_RUN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]+/gu;
const COMPOUND = /[\p{L}\p{N}]+(?:[-_./:@+]+[\p{L}\p{N}]+)*/gu;

interface Term {
  text: string;
  weight: number;
  /** Must end where a word ends, too: `qs` is not in `qsort`, nor `115` in `1155`. */
  whole: boolean;
  /** In a script without spaces, where a word can start anywhere. */
  unspaced?: boolean;
}

function termsOf(query: string): Term[] {
  const terms = new Map<string, Term>();
  const add = (term: Term): unknown => terms.has(term.text) || terms.set(term.text, term);
  const addWord = (word: string, weight: number): void => {
    if (word.length < 2 || isStopWord(word)) return;
    const exact = /\d/.test(word);
    add({
      text: exact ? word : prefixOf(word),
      weight: exact ? weight * 1.5 : weight,
      whole: exact || word.length < 4,
    });
  };
  const text = query.slice(0, MAX_QUERY_CHARS).normalize("NFKC").toLowerCase();
  let previous = "";
  for (const compound of text.replace(CJK_RUN, " ").match(COMPOUND) ?? []) {
    const parts = compound.split(/[-_./:@+]+/);
    if (parts.length > 1) add({ text: compound, weight: 2, whole: /\d$/.test(compound) });
    for (const part of parts) if (parts.length === 1 || /^\D{3}/.test(part)) addWord(part, parts.length > 1 ? 0.4 : 1);
    // `worker 7` names one thing, though `7` alone would match anywhere.
    if (previous && /^\d$/.test(compound)) add({ text: `${previous} ${compound}`, weight: 2, whole: true });
    previous = compound;
  }
  // Pairs of characters find a name that a dictionary segmenter would split differently in query and text.
  for (const run of text.match(CJK_RUN) ?? [])
    for (let at = 0; at < Math.max(1, run.length - 1); at++)
      add({ text: run.slice(at, at + 2), weight: 1, whole: false, unspaced: true });
  return [...terms.values()].sort((a, b) => b.weight - a.weight).slice(0, MAX_TERMS);
}

const classOf = (char = " "): number =>
  char >= "a" && char <= "z" ? 1 : char >= "A" && char <= "Z" ? 2 : char >= "0" && char <= "9" ? 3 : 0;

function isBoundary(text: string, at: number): boolean {
  const [before, after] = [classOf(text[at - 1]), classOf(text[at])];
  return before === 0 || after === 0 || (before !== after && !(before === 2 && after === 1));
}

/** The texts that hold a term. One search of all of them together is much faster than one for each. */
function holders(joined: string, starts: readonly number[], { text, whole, unspaced }: Term): number[] {
  const pattern = new RegExp(RegExp.escape(text), "gi");
  const found: number[] = [];
  let index = 0;
  for (let match = pattern.exec(joined); match; match = pattern.exec(joined)) {
    const end = pattern.lastIndex;
    if (!unspaced && !(isBoundary(joined, match.index) && (!whole || isBoundary(joined, end)))) continue;
    while ((starts[index + 1] as number) <= match.index) index++;
    found.push(index);
    pattern.lastIndex = starts[index + 1] as number;
  }
  return found;
}

/** Scores by the query's words, the rare ones most. A word that most texts hold marks none of them out. */
export const lexicalScorer: RelevanceScorer = {
  score(query, texts) {
    const scores = new Float64Array(texts.length);
    const joined = texts.join("\n");
    const starts = [0];
    for (const text of texts) starts.push((starts.at(-1) as number) + text.length + 1);
    const lists = termsOf(query).flatMap((term) => {
      const list = holders(joined, starts, term);
      if (list.length === 0 || (list.length > 2 && list.length > texts.length * 0.6)) return [];
      const weight = term.weight * Math.log(1 + texts.length / list.length) ** 1.5;
      for (const index of list) scores[index] = (scores[index] as number) + weight;
      return term.weight >= 1 ? [list] : [];
    });
    const top = scores.reduce((a, b) => Math.max(a, b), 0);
    const scaled = scores.map((score) => (top ? score / top : 0));
    // A question about two things must not lose the second to the first.
    for (const list of lists.filter(({ length }) => length <= Math.max(6, texts.length / 20))) {
      const best = list.toSorted((a, b) => (scores[b] as number) - (scores[a] as number));
      for (const index of best.slice(0, 3)) scaled[index] = Math.max(scaled[index] as number, 0.8);
    }
    return scaled;
  },
};

/** The texts that answer the query best, best first. Where too many tie, `groupOf` spreads the choice over groups. */
export async function mostRelevant(
  job: Job,
  texts: readonly string[],
  limit: number,
  groupOf?: (index: number) => unknown,
): Promise<number[]> {
  const scores = await job.relevance(texts);
  const score = (index: number): number => scores[index] ?? 0;
  const ranked: number[] = [];
  for (let index = 0; index < scores.length; index++) if (score(index) >= 0.45) ranked.push(index);
  ranked.sort((a, b) => score(b) - score(a));
  const room = Math.ceil(limit * job.bias);
  if (!groupOf || ranked.length <= room) return ranked.slice(0, room);
  const taken = new Map<string, number>();
  const spread = ranked.filter((index) => {
    const key = `${groupOf(index)} ${score(index)}`;
    return (taken.set(key, (taken.get(key) ?? 0) + 1).get(key) as number) <= 2 * job.bias;
  });
  return spread.slice(0, room);
}

/** The parts of a command that say what it looks for: quoted words and the values in a URL's query. */
export function queryInCommand(command: string): string {
  const start = command.slice(0, 2000);
  const quoted = Array.from(
    start.matchAll(/"([^"\n]{2,60})"|'([^'\n]{2,60})'/g),
    (match) => match[1] ?? match[2] ?? "",
  );
  const values = Array.from(start.matchAll(/[?&](?:q|query|search|name|id)=([^&\s'"]+)/g), (match) => match[1] ?? "");
  return [...quoted.filter((text) => !text.includes("://")), ...values].join(" ").replace(/\+|%20/g, " ");
}
