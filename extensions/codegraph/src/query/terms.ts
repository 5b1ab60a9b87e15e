import { prefixOf, tellingWords, wordsOf } from "../../../../core/lib/index.ts";
import { spaceWords } from "../parse/source.ts";

const MAX_TERMS = 24;

export interface Term {
  word: string;
  /** What every form of the word starts with. */
  stem: string;
}

export function termsOf(question: string): Term[] {
  const words = question
    .split(/[^\p{L}\p{N}]+/u)
    .flatMap((part) => wordsOf(/^\p{ASCII}+$/u.test(part) ? spaceWords(part) : part));
  const terms = new Map(tellingWords(words).map((word) => [prefixOf(word), { word, stem: prefixOf(word) }]));
  return [...terms.values()].slice(0, MAX_TERMS);
}

/** The part of the project that a task starts with: `router: …`, `[router] …` or `fix(router): …`. */
const AREA = /^\s*(?:\[([^\]]{1,60})\]|\w+\(([^)]{1,60})\)!?:|([\w./-]{1,60})!?:(?=\s))/;
/** How a task says what to do, and not where. */
const CHANGE =
  /^(?:add|allow|avoid|bug|change|chore|clean|cleanup|correct|drop|ensure|feat|fix|handle|implement|improve|make|move|optimi[sz]e|perf|prevent|refactor|remove|rename|replace|simplify|support|update|use)(?:e?[sd])?$/;

/** The words of a name or a path. */
export function partsOf(name: string): string[] {
  return (
    spaceWords(name)
      .toLowerCase()
      .match(/\p{L}[\p{L}\p{N}]*/gu) ?? []
  );
}

export function areaOf(question: string): string[] {
  return partsOf(AREA.exec(question)?.slice(1).find(Boolean) ?? "").filter((word) => !CHANGE.test(word));
}

/** The stems of the verbs that a task opens with, before and after its area. */
export function verbsOf(question: string): string[] {
  return [question, question.replace(AREA, "")]
    .flatMap((text) => wordsOf(text).slice(0, 1))
    .filter((word) => CHANGE.test(word))
    .map(prefixOf);
}

export function tokensOf(question: string): string[] {
  return [...new Set(question.match(/[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\p{N}_$]*)*(?:\(\))?/gu))];
}

/** The words of a question that are written like code, and so name a symbol. */
export function symbolsIn(question: string): string[] {
  const isCode = (token: string, i: number): boolean =>
    /[a-z\d][A-Z]|[A-Z]{2}[a-z]|[_.$(#]|::/.test(token) ||
    question.includes(`\`${token}`) ||
    (i > 0 && /^[A-Z][a-z]{3,}$/.test(token));
  return tokensOf(question).filter(isCode);
}

/** A word as an FTS5 phrase. Quoting keeps the user's text from being read as query syntax. */
export function phrase(word: string): string {
  return `"${spaceWords(word).replaceAll('"', '""')}"`;
}

/** Every form of a word. The index holds words as they are written, since stemming them all would slow its building. */
export function formsOf({ word, stem }: Term): string {
  return stem.length > 3 ? `${phrase(stem)}*` : `(${[...new Set([word, stem, `${stem}s`])].map(phrase).join(" OR ")})`;
}
