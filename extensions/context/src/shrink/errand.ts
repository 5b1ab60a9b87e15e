// Whether a request begins something new, or goes on with what is in view. In doubt it goes on.
import {
  wordsOf as foldedWords,
  isStopWord,
  type SimpleCommand,
  simpleCommands,
  stemOf,
} from "../../../../core/lib/index.ts";
import type { CallFacts, HostTools } from "../../../../core/sdk.ts";
import { actionsOf, leadOf } from "../history/entries.ts";
import { readableText, wordsOf } from "../history/messages.ts";
import type { Session } from "../history/session.ts";
import { namesIn } from "../ledger/names.ts";
import { baseName } from "../ledger/text.ts";

/** In words that say something. Under `least` it cannot stand by itself, and from `whole` on it does. */
const LENGTH = { least: 3, whole: 25 };
/** After this long, a request that stands by itself is new even when it is about the same file. */
const LONG_PAUSE_MS = 3_600_000;
const SHARED_WORDS = 0.5;
const REFERS_BACK =
  /\b(?:it|its|that|this|these|those|them|they|he|she|him|her|same|again|also|too|instead|above|earlier|previous|continue|rest|other)\b|^\W*(?:and|but|so|no|yes|ok|okay|thanks|why|what about|how about)\b|这|那|它|他|她|继续|再|还|刚才|上面|也/i;
const FILE_NAME = /[\w-]+\.[a-z]{1,5}\b/gi;

const termsIn = (text: string): Set<string> =>
  new Set(
    [...new Set(foldedWords(text.slice(0, 20_000)))].filter((word) => !isStopWord(word)).map((word) => stemOf(word)),
  );

export function isNewErrand(session: Session, request: string, now: number, tools: HostTools): boolean {
  const terms = [...termsIn(request)];
  const isWhole = terms.length >= LENGTH.whole;
  if (terms.length < LENGTH.least || (!isWhole && REFERS_BACK.test(request))) return false;
  if (isWhole && now - session.cache.lastCallAt > LONG_PAUSE_MS) return true;

  const entries = session.entries.filter((entry) => Number(leadOf(entry).timestamp) >= (session.errandAt ?? 0));
  const actions = entries.flatMap((entry) => actionsOf(entry, tools));
  const touched = new Set(actions.flatMap(({ call }) => call.paths.map(baseName)));
  const files = request.match(FILE_NAME) ?? [];
  if (files.some((name) => touched.has(name))) return false;
  const seen = actions.map(({ result }) => wordsOf(result)).join("\n");
  if ([...namesIn(request)].some((name) => seen.includes(name))) return false;
  if (files.length > 0) return true;
  // A short question is about what was read when that has its words. A long one has words of every text.
  const said = termsIn(entries.map((entry) => readableText(leadOf(entry))).join("\n"));
  const read = isWhole ? "" : seen.toLowerCase();
  return terms.filter((term) => said.has(term) || read.includes(term)).length < terms.length * SHARED_WORDS;
}

export function isCodingCall({ writes, command }: CallFacts): boolean {
  const isCheck = ({ purpose }: SimpleCommand): boolean => purpose === "tests" || purpose === "build";
  return writes === "parts" || writes === "patch" || (!!command && simpleCommands(command).some(isCheck));
}
