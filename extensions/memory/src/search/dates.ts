import { DAY_MS } from "../../../../core/lib/index.ts";

export interface Period {
  from: number;
  to: number;
}

const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = `(${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")})`;
const DAY = "(\\d{1,2})(?:st|nd|rd|th)?";
const SPELLED = new RegExp(
  `\\b(?:${DAY} (?:of )?)?${MONTH}\\b(?: ${DAY}\\b)?(?:,? ?(?:of )?((?:19|20)\\d\\d)\\b)?`,
  "gi",
);
const NUMERIC = /((?:19|20)\d\d)[-年](\d{1,2})(?:[-月](\d{1,2})[日号]?|月|\b)/;
const YEAR = /\b(?:in|during|of) ((?:19|20)\d\d)\b/i;
const DAYS_BACK: [RegExp, number, number][] = [
  [/\byesterday\b|昨天/i, 2, 0.5],
  [/\blast week\b|上周/i, 14, 3],
];

function calendar(year: number, month: number, day?: number): Period {
  return day
    ? { from: Date.UTC(year, month, day), to: Date.UTC(year, month, day + 1) }
    : { from: Date.UTC(year, month), to: Date.UTC(year, month + 1) };
}

/** The time that a question names, and the question without it. A month with no year is its last one before `latest`. */
export function periodIn(question: string, now: number, latest: number): { period?: Period; rest: string } {
  const found = (text: string, period: Period) => ({ period, rest: question.replace(text, " ") });
  const numeric = NUMERIC.exec(question);
  if (numeric) return found(numeric[0], calendar(Number(numeric[1]), Number(numeric[2]) - 1, Number(numeric[3])));
  for (const match of question.matchAll(SPELLED)) {
    const [text, before, name = "", after, year] = match;
    // "May" and "march" are verbs too.
    if (!before && !after && !year && !/\b(?:in|of|during|since|last) $/i.test(question.slice(0, match.index)))
      continue;
    const month = MONTHS.findIndex((each) => each.startsWith(name.toLowerCase()));
    const last = new Date(latest);
    const lastYear = last.getUTCFullYear() - Number(month > last.getUTCMonth());
    return found(text, calendar(Number(year ?? lastYear), month, Number(before ?? after)));
  }
  const year = YEAR.exec(question);
  if (year) return found(year[0], { from: Date.UTC(Number(year[1]), 0), to: Date.UTC(Number(year[1]) + 1, 0) });
  const [, from, to = 0] = DAYS_BACK.find(([pattern]) => pattern.test(question)) ?? [];
  return { period: from ? { from: now - from * DAY_MS, to: now - to * DAY_MS } : undefined, rest: question };
}

/** 1 inside the period. People tell of a thing in the days after it, so it fades slowly that way. */
export function nearness({ from, to }: Period, at: number): number {
  if (at < from) return 0.5 * Math.exp((at - from) / (2 * DAY_MS));
  return at < to ? 1 : Math.exp((to - at) / (7 * DAY_MS));
}
