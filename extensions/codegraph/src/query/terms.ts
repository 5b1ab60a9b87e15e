import { wordsOf } from "../../../../core/lib/index.ts";
import { spaceWords } from "../parse/source.ts";

const MAX_TERMS = 24;
const STOP_WORDS = new Set(
  `a about after against all an and another any are as at be because been before being between but by can code could deal decided did do does doing
  done each else file for from function get gets go goes happen happens has have how i if implement implementation implemented in into is it its
  logic me method my no not of on one or our over s should show so some such than that the their them then there these they this those through to
  together turn turned turns under up us use used uses using via was we were what when where whether which while who whom whose why will with work works
  would you your 的 了 在 是 哪里 哪 怎么 如何 什么 和`.split(/\s+/),
);

export interface Term {
  word: string;
  /** What every form of the word starts with. */
  stem: string;
}

/** A rough stem, for finding a word's forms in source text. The search index has its own. */
export function stemOf(word: string): string {
  const stem = word
    .replace(
      /(?:ations?|ators?|ated?s?|ating|i?ties|ity|ions?|ingly|ing|ied|ies|ers?|ed|ly|ency|ent|es|(?<!s)s|e|y)$/,
      "",
    )
    .replace(/([b-df-hj-np-rtv-z])\1$/, "$1");
  return stem.length >= 4 || (stem.length === 3 && word.length <= 6) ? stem : word;
}

export function termsOf(question: string): Term[] {
  const words = question
    .split(/[^\p{L}\p{N}]+/u)
    .flatMap((part) => wordsOf(/^\p{ASCII}+$/u.test(part) ? spaceWords(part) : part));
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  const terms = new Map(
    (telling.length > 0 ? telling : words).map((word) => [stemOf(word), { word, stem: stemOf(word) }]),
  );
  return [...terms.values()].slice(0, MAX_TERMS);
}

/** The words of a question that are written like code, and so name a symbol. */
export function symbolsIn(question: string): string[] {
  const tokens = question.match(/[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::)[\p{L}_$][\p{L}\p{N}_$]*)*(?:\(\))?/gu) ?? [];
  const isCode = (token: string, i: number): boolean =>
    /[a-z\d][A-Z]|[A-Z]{2}[a-z]|[_.$(]|::/.test(token) ||
    question.includes(`\`${token}`) ||
    tokens.length === 1 ||
    (i > 0 && /^[A-Z][a-z]{3,}$/.test(token));
  return [...new Set(tokens.filter(isCode))].slice(0, 8);
}

/** A word as an FTS5 phrase. Quoting keeps the user's text from being read as query syntax. */
export function phrase(word: string): string {
  return `"${spaceWords(word).replaceAll('"', '""')}"`;
}
