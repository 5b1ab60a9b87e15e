import { fold, isStopWord, stemOf, wordsOf } from "../../../../core/lib/index.ts";
import { BASE_FORMS } from "./english.ts";

const CJK = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー";
const CJK_RUN = new RegExp(`([${CJK}]+)`, "u");
const UNIT = new RegExp(`[${CJK}]|(?:(?![${CJK}])[\\p{L}\\p{N}\\p{M}])+`, "gu");
const MAX_TERM_CHARS = 64;

export const isCjk = (text: string): boolean => CJK_RUN.test(text);

/** Words, and single characters where words have no spaces: the steps in which a name is found in a text. */
export function unitsOf(text: string): string[] {
  return fold(text).match(UNIT) ?? [];
}

function rootOf(word: string): string {
  const plain = /^[a-z0-9]+$/.test(word) ? word : word.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  return stemOf(BASE_FORMS.get(plain) ?? plain.slice(0, MAX_TERM_CHARS)).toWellFormed();
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.slice(1).map((second, i) => characters[i] + second);
}

function split(text: string, cjkTerms: (run: string) => string[]): string[] {
  // An identifier is found whole and by its parts.
  const spaced = text.replace(/\b[A-Za-z][a-z]{1,30}(?:[A-Z][a-z]{1,30}){1,8}\b/g, (name) => {
    return `${name} ${name.replace(/(?<=[a-z])(?=[A-Z])/g, " ")}`;
  });
  const otherTerms = (part: string): string[] =>
    wordsOf(part).flatMap((word) => (isStopWord(word) ? [] : rootOf(word) || []));
  return fold(spaced)
    .split(CJK_RUN)
    .flatMap((part, i) => (i % 2 ? cjkTerms(part) : otherTerms(part)));
}

/** What a text is indexed under. Characters and their pairs find a word however a segmenter would cut its sentence. */
export function termsOf(text: string): string[] {
  return split(text, (run) => [...run, ...pairsOf(run)]);
}

/** What a question is looked up by, in order and without repeats. */
export function queryTermsOf(text: string): string[] {
  const cjkTerms = (run: string): string[] => {
    if ([...run].length <= 2) return isStopWord(run) ? [] : [run];
    const words = wordsOf(run).filter((word) => !isStopWord(word) && !/^\p{sc=Hiragana}$/u.test(word));
    return words.flatMap((word) => ([...word].length === 1 ? word : pairsOf(word)));
  };
  return [...new Set(split(text, cjkTerms))];
}

export function sentencesOf(text: string): string[] {
  return text.split(/\n|(?<=[.!?])(?<!\b(?:Dr|Mrs?|Ms|Prof|St|[A-Z])\.) +|(?<=[。！？])/).filter((each) => each.trim());
}
