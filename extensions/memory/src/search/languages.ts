// Word forms beyond English. A script tells its language well enough for the index; Latin letters do not.
import { stemmer as arabic } from "@orama/stemmers/arabic";
import { stemmer as armenian } from "@orama/stemmers/armenian";
import { stemmer as dutch } from "@orama/stemmers/dutch";
import { stemmer as finnish } from "@orama/stemmers/finnish";
import { stemmer as french } from "@orama/stemmers/french";
import { stemmer as german } from "@orama/stemmers/german";
import { stemmer as greek } from "@orama/stemmers/greek";
import { stemmer as hindi } from "@orama/stemmers/indian";
import { stemmer as italian } from "@orama/stemmers/italian";
import { stemmer as russian } from "@orama/stemmers/russian";
import { stemmer as spanish } from "@orama/stemmers/spanish";
import { stemmer as swedish } from "@orama/stemmers/swedish";
import { stemmer as tamil } from "@orama/stemmers/tamil";
import { stemmer as turkish } from "@orama/stemmers/turkish";
import { stopwords as arabicStops } from "@orama/stopwords/arabic";
import { stopwords as dutchStops } from "@orama/stopwords/dutch";
import { stopwords as frenchStops } from "@orama/stopwords/french";
import { stopwords as germanStops } from "@orama/stopwords/german";
import { stopwords as italianStops } from "@orama/stopwords/italian";
import { stopwords as portugueseStops } from "@orama/stopwords/portuguese";
import { stopwords as russianStops } from "@orama/stopwords/russian";
import { stopwords as spanishStops } from "@orama/stopwords/spanish";
import anyAscii from "any-ascii";
import { LRUCache } from "lru-cache";
import { isStopWord, stemOf } from "../../../../core/lib/index.ts";

type Stemmer = (word: string) => string;

const MAX_TERM_CHARS = 64;
const SHORTEST_ROOT = 4;
const BY_SCRIPT: [RegExp, Stemmer][] = [
  [/\p{sc=Latin}/u, (word) => stemOf(anyAscii(word).toLowerCase().replace(/\W/g, ""))],
  [/\p{sc=Cyrillic}/u, (word) => russian(word.replaceAll("ё", "е").replaceAll("\u0301", ""))],
  [/\p{sc=Greek}/u, (word) => greek(unmarked(word).replaceAll("ς", "σ"))],
  [/\p{sc=Arabic}/u, (word) => arabic(unmarked(word).replace(/[ىی]/g, "ي").replaceAll("ک", "ك").replaceAll("ـ", ""))],
  [/\p{sc=Hebrew}/u, unmarked],
  [/\p{sc=Devanagari}/u, hindi],
  [/\p{sc=Armenian}/u, armenian],
  [/\p{sc=Tamil}/u, tamil],
];
const LATIN: Stemmer[] = [dutch, finnish, french, german, italian, spanish, swedish, turkish];
const STOP_LISTS = [
  arabicStops,
  dutchStops,
  frenchStops,
  germanStops,
  italianStops,
  portugueseStops,
  russianStops,
  spanishStops,
].map((words) => new Set<string>(words));
const SPELLED_OUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };

function unmarked(word: string): string {
  return word.normalize("NFD").replace(/\p{M}/gu, "");
}

/** One term for a folded word's forms and spellings. */
export function rootOf(whole: string): string {
  const word = whole.slice(0, MAX_TERM_CHARS).toWellFormed();
  if (/^[a-z0-9]+$/.test(word)) return stemOf(word);
  if (/^\p{Nd}+$/u.test(word)) return anyAscii(word);
  return BY_SCRIPT.find(([script]) => script.test(word))?.[1](word) || word;
}

/** Further terms for a word: `Müller` is also typed `Mueller`, and Hebrew joins its particles to the front. */
export function variantsOf(word: string): string[] {
  if (/[äöüøå]/.test(word)) return [rootOf(word.replace(/[äöüøå]/g, (letter) => SPELLED_OUT[letter] ?? letter))];
  if (!/^\p{sc=Hebrew}/u.test(word)) return [];
  const plain = unmarked(word);
  return [1, 2].flatMap((cut) =>
    /^[ובלהמשכ]+$/.test(plain.slice(0, cut)) && plain.length - cut >= 3 ? plain.slice(cut) : [],
  );
}

/** Eight stemmers take a while, and one conversation's requests share their words. */
const shortestStems = new LRUCache<string, number>({
  max: 5000,
  memoMethod: (term) =>
    Math.min(...LATIN.map((stem) => stem(term)).flatMap((stem) => (term.startsWith(stem) ? stem.length : []))),
});

/** What a term's other forms start with, whichever language it is in: its shortest stem, less a long word's ending. */
export function beginningOf(term: string): string | undefined {
  if (term.length < SHORTEST_ROOT || !/^[\p{L}\p{M}]+$/u.test(term)) return undefined;
  const shortest = /^[a-z]+$/.test(term) ? shortestStems.memo(term) : Infinity;
  const length = Math.min(Math.max(SHORTEST_ROOT + 1, term.length - 2), shortest);
  return term.slice(0, Math.max(SHORTEST_ROOT, length));
}

/** The stop words of the language that a question is in, if that is not English. */
export function foreignStopWords(words: string[]): ReadonlySet<string> | undefined {
  let [best, most] = [undefined as Set<string> | undefined, Math.max(1, words.filter(isStopWord).length)];
  for (const stops of STOP_LISTS) {
    const count = words.filter((word) => stops.has(word)).length;
    if (count > most) [best, most] = [stops, count];
  }
  return best;
}
