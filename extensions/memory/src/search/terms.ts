import { fold, isStopWord, wordsOf } from "../../../../core/lib/index.ts";
import { foreignStopWords, rootOf, variantsOf } from "./languages.ts";

const CJK = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー";
const CJK_RUN = new RegExp(`([${CJK}]+)`, "u");
const UNIT = new RegExp(`[${CJK}]|(?:(?![${CJK}])[\\p{L}\\p{N}\\p{M}])+`, "gu");
const IDENTIFIER = /\b[A-Za-z][a-z]{1,30}(?:[A-Z][a-z]{1,30}){1,8}\b/g;
/** A name that ends in signs, as `C++` and `F#` do. */
const SIGNED = /\b([A-Za-z]{1,10})(\+\+|#|\+)(?![\w+#])/g;
/** Parts that mean something else together: `UTC-5`, `10.0.1.2`. */
const COMPOUND = /\b[A-Za-z]{1,10}[-+−]\d{1,4}\b|\b\d{1,5}(?:\.\d{1,5}){1,4}\b/g;
const SIGNS: Record<string, string> = { "+": "_p", "#": "_s", "-": "_m", "−": "_m", ".": "_" };

export const isCjk = (text: string): boolean => CJK_RUN.test(text);

/** Words, and single characters where words have no spaces: the steps in which a name is found in a text. */
export function unitsOf(text: string): string[] {
  return fold(text).match(UNIT) ?? [];
}

export function sentencesOf(text: string): string[] {
  return text.split(/\n|(?<=[.!?])(?<!\b(?:Dr|Mrs?|Ms|Prof|St|[A-Z])\.) +|(?<=[。！？])/).filter((each) => each.trim());
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.slice(1).map((second, i) => characters[i] + second);
}

/** The index splits at any ASCII sign but `_`. */
const spelled = (name: string): string => name.toLowerCase().replace(/\W/g, (sign) => SIGNS[sign] ?? "_");

export const signedNamesIn = (text: string): string[] => (text.normalize("NFKC").match(SIGNED) ?? []).map(spelled);

/** Stop words that are written as names. `WHO` has a term of its own, since any question may start with `Who`. */
function stopNames(text: string, pattern: RegExp): string[] {
  return (text.match(pattern) ?? []).flatMap((name) => {
    const word = name.toLowerCase();
    return isStopWord(word) ? (name === name.toUpperCase() ? `${word}_` : word) : [];
  });
}

function split(given: string, cjkTerms: (run: string) => string[], wordTerms: (word: string) => string[]): string[] {
  const text = given.normalize("NFKC");
  // An identifier is found whole and by its parts.
  const spaced = text
    .replace(SIGNED, " ")
    .replace(IDENTIFIER, (name) => `${name} ${name.replace(/(?<=[a-z])(?=[A-Z])/g, " ")}`);
  const words = fold(spaced)
    .split(CJK_RUN)
    .flatMap((part, i) =>
      i % 2 ? cjkTerms(part) : wordsOf(part).flatMap((word) => (isStopWord(word) ? [] : wordTerms(word))),
    );
  return [...words, ...signedNamesIn(text), ...(text.match(COMPOUND) ?? []).map(spelled)].filter(Boolean);
}

/** What a text is indexed under. Characters and their pairs find a word however a segmenter would cut its sentence. */
export function termsOf(text: string): string[] {
  const cjkTerms = (run: string): string[] => {
    const pairs = pairsOf(run);
    return [...run].flatMap((character, i) => [character, pairs[i] ?? ""]);
  };
  // At a sentence's start, a name is followed by its verb, where a question word or an article is not.
  const names =
    /\b[A-Z]{2,5}\b|(?<=[\p{L},:] )[A-Z][a-z]{1,5}\b(?!['’](?!s))|\b(?:Will|May|Can|Don|Do|An|So|He)\b(?!['’](?!s)| (?:I|you|we|it|the)\b)/gu;
  return [...split(text, cjkTerms, (word) => [rootOf(word), ...variantsOf(word)]), ...stopNames(text, names)];
}

const isCjkStop = (word: string): boolean => isStopWord(word) || /^\p{sc=Hiragana}$/u.test(word);

/** What a question is looked up by, in order and without repeats. */
export function queryTermsOf(text: string): string[] {
  const cjkTerms = (run: string): string[] => {
    if ([...run].length <= 2) return isStopWord(run) ? [] : [run];
    return wordsOf(run).flatMap((word) => (isCjkStop(word) ? [] : [...word].length === 1 ? word : pairsOf(word)));
  };
  const foreign = foreignStopWords(wordsOf(text));
  const terms = split(text, cjkTerms, (word) => (foreign?.has(word) ? [] : [rootOf(word)]));
  const isShouted = terms.length > 2 && text === text.toUpperCase();
  const names =
    terms.length === 0 ? /\b[A-Z][A-Za-z]{1,5}\b(?=\W*$)/g : /\b[A-Z]{2,5}\b|(?<=[\p{L},] )[A-Z][a-z]{1,5}\b/gu;
  return [...new Set([...terms, ...(isShouted ? [] : stopNames(text, names))])];
}

/** Pairs of characters across a segmenter's cuts. It splits the names that it does not know. */
export function bridgesOf(text: string): string[] {
  const runs = fold(text)
    .split(CJK_RUN)
    .filter((_, i) => i % 2);
  return runs.flatMap((run) =>
    wordsOf(run).flatMap((word, i, words) => {
      const before = words[i - 1];
      const isLoose = before && ([...before].length === 1 || [...word].length === 1);
      return isLoose && !(isCjkStop(before) && isCjkStop(word)) ? `${[...before].at(-1)}${[...word][0]}` : [];
    }),
  );
}
