// What was forgotten can come back from a reply or a note that repeats it. Short hashes of its words keep it from being offered.
import { blake3, type Database } from "../../../../core/lib/index.ts";
import type { Memory } from "../access.ts";
import { queryTermsOf, termsOf } from "../search/terms.ts";
import { ensureSpace, IN_LIST, list, spaceIds } from "../store/entities.ts";
import type { Item } from "../store/items.ts";
import { isSelf } from "./people.ts";

const WORDS = 6;
const NEWEST = 1000;

const hashOf = (term: string): string => blake3(term).slice(0, 5);

export function wordsOfItem({ subject, relation, target, text }: Item): string {
  return target && isSelf(subject) ? `${relation} ${target}` : text;
}

/** Call it inside `write`. */
export function noteForgotten(db: Database, spaceName: string, phrases: readonly string[]): void {
  for (const phrase of phrases.slice(0, NEWEST)) {
    const hashes = queryTermsOf(phrase).slice(0, WORDS).map(hashOf).join(" ");
    if (hashes) db.run("INSERT OR IGNORE INTO memory_forgotten VALUES (?, ?)", ensureSpace(db, spaceName), hashes);
  }
}

/** What the person has said or stored since is theirs again. */
export function forgottenFilter({ db, readable }: Memory): (item: Item) => boolean {
  const sql = `SELECT hashes FROM memory_forgotten WHERE space ${IN_LIST} ORDER BY rowid DESC LIMIT ${NEWEST}`;
  const phrases = db.all<{ hashes: string }>(sql, list(spaceIds(db, readable))).map(({ hashes }) => hashes.split(" "));
  return ({ kind, subject, source, text }) => {
    if (phrases.length === 0 || !(source || (kind === "said" && !isSelf(subject)))) return false;
    const own = new Set(termsOf(`${subject} ${text}`).map(hashOf));
    return phrases.some((hashes) => hashes.every((hash) => own.has(hash)));
  };
}
