// Sentences that a colleague would want back: reasons and dead ends, and for errands the people, dates and amounts.
import { clipLine } from "../../../../core/lib/index.ts";
import type { Ledger, Remark } from "./ledger.ts";
import { sentencesOf } from "./text.ts";

const MAX_REMARKS = { decision: 60, detail: 80 };
const FROM_ONE_TEXT = 3;
const REMARK_CHARS = 240;
const SHORTEST_CHARS = 16;
const CODE = /```[\s\S]*?```/g;
const DECISION =
  /\b(?:because|instead|rather than|decided?|chose|opted|going with|root cause|(?:issue|problem|bug|cause|reason|fix) (?:is|was)|turn(?:s|ed) out|(?:did|does|wo)(?:n.?t| not) (?:work|help)|ruled out|revert(?:ed|ing))\b|因为|决定|改用|原因|问题在于|行不通|不起作用/i;
const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}";
const DETAILS = [
  // An amount, a date or a time, and a person.
  /[$€£¥₹]\s?\d[\d,.]+|\d\s?(?:[€元块万]|(?:USD|EUR|GBP|CHF|RMB|dollars|euros|pounds)\b)/,
  new RegExp(
    String.raw`\b(?:${MONTH}\.? \d|\d\d?(?:st|nd|rd|th)? ${MONTH}\b|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|\d{4}-\d\d-\d\d\b|\d\d?(?::\d\d)?\s?[ap]m\b|at \d\d?:\d\d)|\d+月\d+[日号]|(?:周|星期)[一二三四五六日天]|\d+点`,
  ),
  /[\w.+-]{1,64}@[\w-]+\.[a-z]{2}|\+\d[\d ()-]{7,}\d|\b(?:Mr|Mrs|Ms|Dr|Prof) \p{Lu}|\b(?:with|from|to|by|for|and|ask|call|email|met) \p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+|\p{sc=Han}(?:先生|女士|老师|医生|经理)/u,
];

const detailsIn = (sentence: string): number => DETAILS.filter((pattern) => pattern.test(sentence)).length;

function add(ledger: Ledger, kind: Remark["kind"], source: string, sentences: readonly string[]): void {
  const texts = sentences.slice(0, FROM_ONE_TEXT).map((sentence) => clipLine(sentence, REMARK_CHARS));
  const all = [
    ...ledger.remarks.filter(({ text }) => !texts.includes(text)),
    ...texts.map((text) => ({ kind, text, source })),
  ];
  const surplus = new Set(all.filter((each) => each.kind === kind).slice(0, -MAX_REMARKS[kind]));
  ledger.remarks = all.filter((each) => !surplus.has(each));
}

/** `source` is `you`, `user`, or the call whose output this is. Only the first two give reasons, and the user's are kept whole. */
export function noteRemarks(ledger: Ledger, source: string, text: string): void {
  // A title's full stop does not end a sentence.
  const prose = text.replace(CODE, "").replace(/\b(Mr|Mrs|Ms|Dr|Prof)\./g, "$1");
  const sentences = sentencesOf(prose).filter((each) => each.length >= SHORTEST_CHARS && !/[:：]\W*$/.test(each));
  const decisions = source === "you" ? sentences.filter((each) => DECISION.test(each)) : [];
  // A tool's text is full of dates, so there one detail alone is not enough.
  const least = source === "you" || source === "user" ? 1 : 2;
  const details = sentences.filter((each) => !decisions.includes(each) && detailsIn(each) >= least);
  if (decisions.length > 0) add(ledger, "decision", source, decisions);
  if (details.length > 0)
    add(
      ledger,
      "detail",
      source,
      details.sort((a, b) => detailsIn(b) - detailsIn(a)),
    );
}
