import { prefixOf, safeCut, tellingWords, wordsOf } from "../../../../core/lib/index.ts";

const MAX_TERMS = 16;
const EXCERPT_CHARS = 400;
/** Bounds the work on a query that matches every line of a huge text. */
const MAX_MATCHES_PER_TERM = 20_000;

export interface Hit {
  line: number;
  /** Where `text` starts in the original, for paging on from there. */
  offset: number;
  text: string;
  score: number;
}

/** Lines that hold the query or its words, in order. The whole query scores highest, then rare words. */
export function searchLines(text: string, query: string): Hit[] {
  const phrase = query.trim().slice(0, 500);
  const words = [...new Set(tellingWords(wordsOf(phrase)).map(prefixOf))].slice(0, MAX_TERMS);
  const exact = positionsOf(text, phrase);
  const lists = exact.length > 0 ? [exact] : alternativesOf(phrase, words).map((term) => positionsOf(text, term));
  const weigh = (list: number[]): number => (list === exact ? MAX_TERMS + 1 : 1 / Math.log2(1 + list.length));
  const matches = lists
    .flatMap((list, term) => list.map((at) => ({ at, term, weight: weigh(list) })))
    .sort((a, b) => a.at - b.at);

  const hits: Hit[] = [];
  let line = 1;
  let lineStart = 0;
  let lineEnd = endOfLine(text, 0);
  let excerptEnd = -1;
  let counted = new Set<number>();
  for (const { at, term, weight } of matches) {
    for (; at > lineEnd; line++) {
      lineStart = lineEnd + 1;
      lineEnd = endOfLine(text, lineStart);
    }
    if (at >= excerptEnd) {
      // In a very long line, such as minified JSON, each stretch is a hit of its own.
      const offset =
        lineEnd - lineStart <= EXCERPT_CHARS ? lineStart : safeCut(text, Math.max(lineStart, at - EXCERPT_CHARS / 2));
      excerptEnd = Math.min(lineEnd, safeCut(text, offset + EXCERPT_CHARS));
      const excerpt = `${offset > lineStart ? "…" : ""}${text.slice(offset, excerptEnd).trimEnd()}${excerptEnd < lineEnd ? "…" : ""}`;
      hits.push({ line, offset, text: excerpt, score: 0 });
      counted = new Set();
    }
    if (!counted.has(term)) (hits.at(-1) as Hit).score += weight;
    counted.add(term);
  }
  return hits;
}

/** A query's words, and its ids and paths whole: the words of `10.0.3.7` are in every line. */
function alternativesOf(phrase: string, words: readonly string[]): string[] {
  const compounds = phrase.split(/[\s|,]+/).filter((part) => /\w[^\p{L}\p{N}]\w/u.test(part));
  const isInside = (word: string): boolean => /^\d+$/.test(word) && compounds.some((part) => part.includes(word));
  return [...compounds, ...words.filter((word) => !isInside(word))].slice(0, MAX_TERMS);
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end === -1 ? text.length : end;
}

function positionsOf(text: string, term: string): number[] {
  const positions: number[] = [];
  for (const match of text.matchAll(new RegExp(RegExp.escape(term), "gi"))) {
    if (positions.push(match.index) >= MAX_MATCHES_PER_TERM) break;
  }
  return positions;
}
