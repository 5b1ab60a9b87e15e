import type { NameRecord } from "./ledger.ts";

const WORD = /[A-Za-z_][A-Za-z0-9_]{4,79}/g;
const CODE_LIKE = /[a-z][A-Z]|[A-Za-z0-9]_[A-Za-z0-9]|[A-Za-z][0-9]/;
const PATH = /(?<![\w.@:/\\-])(?:[A-Za-z]:[\\/]|[~.]{0,2}\/)?[\p{L}\w.@-]{1,100}(?:[\\/][\p{L}\w.@-]{1,100}){1,20}/gu;
const URL = /\bhttps?:\/\/[^\s"'<>)\]]{4,160}/g;
/** Text past this adds few names and much time. */
const SCANNED_CHARS = 60_000;
const HALF_LIFE_ENTRIES = 100;

/** Words that a model could not guess back: identifiers, hashes and ids. */
export function namesIn(text: string, scannedChars = SCANNED_CHARS): Set<string> {
  return new Set(
    text
      .slice(0, scannedChars)
      .match(WORD)
      ?.filter((word) => CODE_LIKE.test(word)),
  );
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
