// What a question gives to look for, and where a text has it.
import { entryOf } from "../collections.ts";
import type { Graph } from "./graph.ts";
import { formsOf, phrase, symbolsIn, type Term, termsOf, verbsOf } from "./terms.ts";

/** Clues "meet" when they are within this many lines. */
export const WINDOW_LINES = 24;
const MAX_CLUES = 24;
/** What is left of the weight of "fix" or "remove" at the start of a task. */
const VERB_SHARE = 0.25;

/** The weights of one list add up to at most 1. */
export interface Clue {
  pattern: RegExp;
  weight: number;
}

export interface Clues {
  words: (Term & Clue)[];
  /** Neighbouring words, which code may join: `env var` is in `envvar` and `ENV_VAR`. */
  pairs: Clue[];
  /** Names, exactly as written. */
  literals: (Clue & { text: string })[];
}

function filesWith(graph: Graph, expression: string): number {
  const sql = "SELECT count(*) AS count FROM bodies_fts WHERE bodies_fts MATCH ?";
  return graph.db.get<{ count: number }>(sql, expression)?.count ?? 0;
}

function normalised<Each extends Clue>(clues: Each[]): Each[] {
  const sum = clues.reduce((all, { weight }) => all + weight, 0);
  return clues.map((clue) => ({ ...clue, weight: clue.weight / sum }));
}

/** Code often has the initials of a phrase, as in LRU. */
function initialsIn(question: string, terms: readonly Term[]): string[] {
  const words = question.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  const isTelling = (run: string[]): boolean => run.every((word) => terms.some((term) => term.word === word));
  return [3, 4]
    .flatMap((length) =>
      words.map((_, i) => words.slice(i, i + length)).filter((run) => run.length === length && isTelling(run)),
    )
    .map((run) => run.map((word) => word[0]).join(""))
    .filter((word) => !/[aeiou].|^[aeiou]/.test(word));
}

/** Rare words weigh most. In a small project most words are in most files, so none is let fall to nothing. */
export function cluesIn(graph: Graph, question: string): Clues {
  const total = graph.fileCount();
  const counts = new Map<string, number>();
  const rarity = (expression: string): number => {
    const count = entryOf(counts, expression, () => filesWith(graph, expression));
    return (1 + Math.log(1 + (total - count + 0.5) / (count + 0.5))) * (count === 0 && !graph.isPartial ? 0.3 : 1);
  };
  const terms = termsOf(question);
  const verbs = verbsOf(question);
  const weightOf = (term: Term): number => rarity(formsOf(term)) * (verbs.includes(term.stem) ? VERB_SHARE : 1);
  const initials = initialsIn(question, terms).filter((word) => filesWith(graph, phrase(word)) > 0);
  const words = [...terms, ...initials.map((word) => ({ word, stem: word }))].map((term) => {
    const [first = "", ...rest] = term.stem;
    // A word starts after a non-letter, or at a capital. A short one must end there too.
    const end = term.stem.length < 3 ? "(?![a-z])" : "";
    const forms = `(?<![A-Za-z])${term.stem}|${first.toUpperCase()}${rest.join("")}|(?<![A-Z])${term.stem.toUpperCase()}`;
    return { ...term, pattern: new RegExp(`(?:${forms})${end}`, "g"), weight: weightOf(term) };
  });
  const inOrder = question.split(/[,;:]\s/).map(termsOf);
  const pairs = inOrder
    .flatMap((clause) => clause.slice(1).map((second, i) => [clause[i] as Term, second] as const))
    .slice(0, MAX_CLUES)
    .map(([first, second]) => ({
      pattern: new RegExp(`${first.stem}[a-z]{0,4}[ _.-]?${second.stem}`, "gi"),
      weight: weightOf(first) + weightOf(second),
    }));
  const literals = symbolsIn(question)
    .flatMap((symbol) => symbol.replace("()", "").split(/\.|::|#/))
    .filter((text) => text.length > 3)
    .slice(0, MAX_CLUES)
    .map((text) => ({
      text,
      pattern: new RegExp(RegExp.escape(text), text.includes("_") ? "gi" : "g"),
      weight: rarity(phrase(text)),
    }));
  return { words: normalised(words), pairs: normalised(pairs), literals: normalised(literals) };
}

export function coverage(clues: readonly Clue[], text: string): number {
  return clues.reduce((sum, { pattern, weight }) => sum + (text.search(pattern) === -1 ? 0 : weight), 0);
}

/** Where one file has each of some clues. */
export class Matches {
  readonly #clues: readonly Clue[];
  readonly #byLine = new Map<number, number[]>();
  readonly #counts: number[];

  constructor(clues: readonly Clue[], source: string) {
    const found = clues.map(({ pattern }, clue) =>
      Array.from(source.matchAll(pattern), ({ index }) => ({ index, clue })),
    );
    this.#clues = clues;
    this.#counts = found.map(({ length }) => length);
    let [line, end] = [1, source.indexOf("\n")];
    for (const { index, clue } of found.flat().sort((a, b) => a.index - b.index)) {
      for (; end !== -1 && index > end; line++) end = source.indexOf("\n", end + 1);
      entryOf(this.#byLine, line, () => []).push(clue);
    }
  }

  /** How much of the whole file is about the clues. A clue counts half when it is there `half` times. */
  mass(half: number): number {
    return this.#weigh(this.#counts, half);
  }

  /** The stretch between two lines where the clues weigh most. A second and third occurrence add a little. */
  meeting(from: number, to: number): { score: number; focus: number } {
    const counts = this.#clues.map(() => 0);
    let best = { score: 0, focus: from };
    for (let line = from; line <= to && this.#byLine.size > 0; line++) {
      const gone = line - WINDOW_LINES >= from ? this.#byLine.get(line - WINDOW_LINES) : undefined;
      for (const clue of gone ?? []) (counts[clue] as number)--;
      const come = this.#byLine.get(line);
      if (!come) continue;
      for (const clue of come) (counts[clue] as number)++;
      const score = this.#weigh(counts, 0.5);
      if (score <= best.score) continue;
      let focus = Math.max(from, line - WINDOW_LINES + 1);
      while (!this.#byLine.has(focus)) focus++;
      best = { score, focus };
    }
    return best;
  }

  #weigh(counts: readonly number[], half: number): number {
    return this.#clues.reduce(
      (sum, { weight }, i) => sum + (weight * (counts[i] as number)) / ((counts[i] as number) + half),
      0,
    );
  }
}
