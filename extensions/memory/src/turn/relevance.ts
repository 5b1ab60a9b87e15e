// Whether a hit is worth putting before the model unasked.
import { isTelling } from "../graph/facts.ts";
import { isSelf } from "../graph/people.ts";
import type { Query } from "../search/candidates.ts";
import type { Hit } from "../search/signals.ts";
import { isCjk, queryTermsOf, sentencesOf, termsOf } from "../search/terms.ts";
import type { Item } from "../store/items.ts";

const QUOTE_COVERAGE = 0.5;
const SHORT_REQUEST_TERMS = 8;
const LONG_WORD = 5;
/** A word that stands in more items than this does not point to one of them. */
const RARE_ITEMS = 6;
const ASKS =
  /[?？؟吗呢]|^(?:what|when|where|who|which|why|how|tell me)\b|\b(?:remember|remind|recall|last time)\b|什么|哪|谁|记得|上次/i;
const ABOUT_DECISIONS = /\b(?:deci[ds]|cho[so]|settle|agree|pick)|决定|选/i;

export interface Offer {
  item: Item;
  why: string;
  coverage?: number;
  /** In place of the item's own line. */
  line?: string;
}

/** A long text has some words of any request, so it is judged, and quoted, by its best sentence. */
function bestSentence(hit: Hit): Hit {
  const weightOf = (terms: Hit["matched"]): number => terms.reduce((total, { weight }) => total + weight, 0);
  const sentences = sentencesOf(hit.item.text).map((text): Hit => {
    const terms = termsOf(text);
    const matched = hit.matched.filter((term) => terms.includes(term.text));
    const coverage = (hit.coverage * weightOf(matched)) / (weightOf(hit.matched) || 1);
    return { ...hit, item: { ...hit.item, text }, terms, matched, coverage };
  });
  return sentences.reduce((best, each) => (each.coverage > best.coverage ? each : best), sentences[0] ?? hit);
}

/** What a short request is about, in any language: a name, something of the person's own, or a question's longest word. */
function topicsOf({ text, terms }: Query): string[] {
  if (terms.length > SHORT_REQUEST_TERMS * (isCjk(text) ? 2 : 1)) return [];
  const owned = text.match(/(?<=\b(?:my|our) )\p{L}+|(?<=我们?的)\p{sc=Han}{2}/giu) ?? [];
  if (!ASKS.test(text)) return owned.flatMap(queryTermsOf);
  const names = text.match(/(?<=[\p{L},] )\p{Lu}[\p{L}\p{N}]+/gu) ?? [];
  const words = (text.match(/[\p{L}\p{M}]+/gu) ?? []).filter((word) => queryTermsOf(word).length > 0);
  const longest = Math.max(LONG_WORD, ...words.map(({ length }) => length));
  return [...owned, ...names, ...words.filter(({ length }) => length === longest)].flatMap(queryTermsOf);
}

const wordsIn = ({ matched }: Hit): number =>
  matched.reduce((total, { text }) => total + (isCjk(text) && text.length === 1 ? 0.5 : 1), 0);

function isOnTopic(query: Query, { matched }: Hit): boolean {
  const rare = matched.filter(({ text, items }) => items <= RARE_ITEMS && text.length > 1);
  return rare.length > 0 && topicsOf(query).some((topic) => rare.some(({ text }) => text === topic));
}

/** The agent's own words are weaker evidence. No sentence fits where its whole text does not. */
function quoteFits(query: Query, hit: Hit): boolean {
  const isOwn = isSelf(hit.item.subject);
  const isEnough = wordsIn(hit) >= (isOwn ? 2 : 3) && hit.coverage >= QUOTE_COVERAGE && ASKS.test(query.text);
  return !hit.item.outdated && (isEnough || (isOwn && isOnTopic(query, hit)));
}

function reasonFor(query: Query, hit: Hit): string | undefined {
  const { item, matched, coverage, terms } = hit;
  const words = matched.map(({ text }) => text);
  const shares = `it shares ${words.map((word) => `"${word}"`).join(", ")} with the request`;
  if (item.kind === "said") {
    // An earlier question or order holds no answer.
    const tellsMore = new Set(terms).size > matched.length && !/[?？؟]$/.test(item.text);
    return tellsMore && quoteFits(query, hit) ? shares : undefined;
  }
  const [wordCount, asks, isTopic] = [wordsIn(hit), ASKS.test(query.text), isOnTopic(query, hit)];
  const isShort = query.terms.length <= SHORT_REQUEST_TERMS;
  const named = query.named.find(({ id, name }) => (id === item.entity || id === item.object) && !isSelf(name));
  if (named) {
    const beyondName = words.some((word) => !queryTermsOf(named.name).includes(word));
    const isProper = isTelling(named.name) && query.text.includes(named.name) && /[^a-z ]/.test(named.name);
    if (beyondName || (isShort && (asks || isProper))) return `the request names ${named.name}`;
  }
  if (isTopic || (item.kind === "decision" && wordCount >= 1 && ABOUT_DECISIONS.test(query.text))) return shares;
  if (isSelf(item.subject) && asks && isShort && /\b(?:i|my|me)\b|我/i.test(query.text) && wordCount >= 1)
    return shares;
  const isMostOfIt = matched.length / new Set(terms).size >= 0.6;
  return wordCount >= 2 && (coverage >= 0.5 || isMostOfIt || (asks && isShort)) ? shares : undefined;
}

export function bearingOn(query: Query, whole: Hit): Offer | undefined {
  if (whole.item.kind === "said" && !quoteFits(query, whole)) return undefined;
  const hit = whole.item.kind === "said" ? bestSentence(whole) : whole;
  const why = reasonFor(query, hit);
  return why ? { item: hit.item, why, coverage: hit.coverage } : undefined;
}
