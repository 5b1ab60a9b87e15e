// The one stemmer and the one stop list behind every search. They take folded words, as `wordsOf` gives them.
import { stopwords as english } from "@orama/stopwords/english";
import { stopwords as mandarin } from "@orama/stopwords/mandarin";
import { stem } from "porter2";

const SHORTEST_PREFIX = 3;

let stopWords: Set<string> | undefined;

export function isStopWord(word: string): boolean {
  // Words end at an apostrophe, so contractions count by their parts, except that `won` is a word of its own.
  stopWords ??= new Set(["a", ...english.flatMap((each) => (each === "won't" ? [] : each.split("'"))), ...mandarin]);
  return stopWords.has(word);
}

/** Without the stop words, unless there are no others. */
export function tellingWords(words: readonly string[]): readonly string[] {
  const telling = words.filter((word) => !isStopWord(word));
  return telling.length > 0 ? telling : words;
}

/** One term for all forms of an English word. A stored index holds these, so rebuild it when the stemmer changes. */
export const stemOf: (word: string) => string = stem;

/** What a word's forms start with, to find them in text that is not stemmed: `quer` for `query` and `queries`. */
export function prefixOf(word: string): string {
  let prefix = stem(word).replace(/i$/, "");
  while (!word.startsWith(prefix)) prefix = prefix.slice(0, -1);
  return prefix.length >= SHORTEST_PREFIX ? prefix : word;
}
