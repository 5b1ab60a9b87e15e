import type { NameRecord } from "./ledger.ts";

const WORD = /(?<!\w)\w{4,80}(?!\w)/g;
/** The words that a name is put together from. */
const PART = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const COMMIT = /^(?=.*\d)(?=.*[a-f])[\da-f]{7,12}$/;
const PATH = /(?<![\w.@:/\\-])(?:[A-Za-z]:[\\/]|[~.]{0,2}\/)?[\p{L}\w.@-]{1,100}(?:[\\/][\p{L}\w.@-]{1,100}){1,20}/gu;
const URL = /\bhttps?:\/\/[^\s"'<>)\]]{4,160}/g;
/** Text past this adds few names and much time. */
const SCANNED_CHARS = 60_000;
const HALF_LIFE_ENTRIES = 100;

/** Made of several words, as people name things, and not of the letters that an encoding happens to give. */
export function isName(word: string): boolean {
  // Most words are plain ones.
  if (/^[A-Z]?[a-z]+$/.test(word)) return false;
  const parts = word.match(PART) ?? [];
  const words = parts.filter((part) => /^[a-z]{2,}$/i.test(part));
  const isSayable = words.some((part) => part.length >= 3 && /[aeiouy]/i.test(part));
  return (
    COMMIT.test(word) ||
    (words.length >= 2 && isSayable && parts.length - words.length <= 1 && word.length / parts.length >= 3)
  );
}

/** Every word that is long enough to be a name. */
export const longWordsIn = (text: string): Set<string> => new Set(text.match(WORD));

/** Words that a model could not guess back. */
export function namesIn(text: string): Set<string> {
  return new Set([...longWordsIn(text.slice(0, SCANNED_CHARS))].filter(isName));
}

/** All that could hold a path or a URL, which is a small part of most texts. */
export function slashedWords(text: string): string {
  return text.match(/(?<!\S)[^\s\\/]*[\\/]\S*/g)?.join(" ") ?? "";
}

export function pathsIn(text: string): Set<string> {
  // An escaped line break in source text is no Windows path.
  const scanned = slashedWords(text.slice(0, SCANNED_CHARS)).replace(/\\[nt](?![\w.]*\\[^nt]|\w*\.[a-z])/g, " ");
  const paths = (scanned.match(PATH) ?? []).map((path) => path.replace(/\.+$/, ""));
  const likely = paths.filter((path) => /\.[a-z]\w{0,5}$|^[~./]|[\\/].*[\\/]/i.test(path) && /[a-z]{3}/i.test(path));
  return new Set([...likely.filter((path) => path !== "/dev/null"), ...(scanned.match(URL) ?? [])]);
}

/** How likely a name is to be needed again: uses count for less the longer ago they were. */
export function weightAt({ weight, at }: NameRecord, clock: number): number {
  return weight * 0.5 ** ((clock - at) / HALF_LIFE_ENTRIES);
}
