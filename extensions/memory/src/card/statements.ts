import { sentencesOf } from "../search/terms.ts";
import { chinese } from "./chinese.ts";
import { english } from "./english.ts";
import type { Lasts } from "./form.ts";

/** People type less than this. A longer message is taken for a paste. */
const TYPED_CHARS = 1200;
const QUOTE_CHARS = 200;
const GRAMMARS = [english, chinese];
const QUOTED =
  /"[^"]*(?:"|$)|“[^”]*(?:”|$)|„[^“]*“|«[^»]*»|「[^」]*」|『[^』]*』|‘[^’]*’(?!\w)|(?<!\w)'.*?'(?!\w)|`[^`]*`|^[ \t]*>.*/gm;
/** Stands for a quotation, so that the sentence around it is left out too. */
const GAP = "\ufffc";
const CLAUSE_END = /(?<=[,;:] |[，；：]| [-–] |—|[,;](?=\p{sc=Han}))| (?=(?:and|but|because|since|so) (?:I|my|we)\b)/iu;
const EDGE = /^[\s*•-]+|[^\p{L}\p{N})%+#]+$/gu;

export interface Statement {
  text: string;
  lasts: Lasts;
}

/** The part of a message that is in the writer's own voice. */
function ownVoice(message: string): string {
  if (message.length > TYPED_CHARS || GRAMMARS.some(({ handsOverText }) => handsOverText.test(message))) return "";
  const text = message.replace(QUOTED, GAP).replaceAll("’", "'");
  // What a colon, a rule or a request on a line of its own announces was written elsewhere.
  const announced = [...text.matchAll(/:\s|：|^[-_=]{3,}|[?？]\s*\n\s*\n/gm)].find(
    ({ index }) => !GRAMMARS.some(({ aside }) => aside.test(text.slice(0, index))),
  );
  const ends = GRAMMARS.map(({ endsOwnVoice }) => text.search(endsOwnVoice)).filter((at) => at >= 0);
  const end = Math.min(...ends, announced?.index ?? text.length);
  return end < text.length ? `${text.slice(0, end)}${GAP}` : text;
}

function statementIn(sentence: string): Statement | undefined {
  const grammar = /\p{sc=Han}/u.test(sentence) ? chinese : english;
  if (sentence.includes(GAP)) return undefined;
  const clauses = sentence.split(CLAUSE_END);
  const bare = clauses.map((clause) => clause.replace(EDGE, "").replace(grammar.opener, ""));
  const isQuestion = /[?？]\W*$/.test(sentence);
  for (const [start, clause] of bare.entries()) {
    const lasts = grammar.lasts(clause);
    if (!lasts || (grammar === chinese && grammar.asks.test(clause))) continue;
    // A statement may lead up to a question or an order, which is no part of it.
    const asking = bare.findIndex((each, i) => i > start && grammar.asks.test(each));
    const end = asking < 0 ? clauses.length : asking;
    const whole = (from: number): string =>
      clauses
        .slice(from, end)
        .map((each, i) => (i > 0 && /^(?:and|but|because|since|so) /i.test(each) ? ` ${each}` : each))
        .join("")
        .replace(/\s+/g, " ");
    if ((isQuestion && asking < 0) || grammar.unreal.test(whole(0))) return undefined;
    const text = whole(start).replace(EDGE, "").replace(grammar.opener, "");
    return text.length <= QUOTE_CHARS ? { text, lasts } : undefined;
  }
  return undefined;
}

/** What a person says of themselves that is likely to hold, in their own words. English and Chinese. */
export function statementsIn(message: string): Statement[] {
  return sentencesOf(ownVoice(message)).flatMap((sentence) => statementIn(sentence) ?? []);
}
