import type { ParsedComponents, ParsedResult } from "chrono-node";
import * as de from "chrono-node/de";
import * as en from "chrono-node/en";
import * as es from "chrono-node/es";
import * as fr from "chrono-node/fr";
import * as it from "chrono-node/it";
import * as ja from "chrono-node/ja";
import * as nl from "chrono-node/nl";
import * as pt from "chrono-node/pt";
import * as ru from "chrono-node/ru";
import * as zh from "chrono-node/zh";
import { DAY_MS } from "../../../../core/lib/index.ts";

export interface Period {
  from: number;
  to: number;
}

const READ_CHARS = 500;
const PARSERS = [
  [/\p{sc=Han}/u, [zh.hans.casual, zh.hant.casual, ja.casual]],
  [/\p{sc=Cyrillic}/u, [ru.casual]],
  [/./, [en.casual]],
] as const;
/** Asked only about a question that is not in English, since their short words are English ones too. */
const OTHERS = [de.casual, fr.casual, es.casual, pt.casual, it.casual, nl.casual];
/** What chrono does not read: a year alone, and Chinese weeks, months and years back. */
const YEAR = /\b(?:in|during|of) ((?:19|20)\d\d)\b|((?:19|20)\d\d)年(?!\d)/i;
const ZH_BACK =
  /(?:(上+)个?|([\d一两二三四五六七八九十]{1,2})个?)(周|星期|礼拜|月|年)(?:(?<=上.{1,3})(?![一二三四五六日天])|[之以]?前)|[去前]年/;
const ZH_UNITS: Record<string, string> = { 月: "months", 年: "years" };
/** Asks for the state of things, not for a time. */
export const ASKS_NOW =
  /\b(?:now|nowadays|current(?:ly)?|latest|newest|these days|most recent(?:ly)?|still)\b|现在|目前|当前|最新|如今/i;

function inEnglish(text: string): { text: string; english: string } | undefined {
  const [found, ups, number = "", unit = ""] = ZH_BACK.exec(text) ?? [];
  if (!found) return undefined;
  if (!unit) return { text: found, english: `${found === "去年" ? 1 : 2} years ago` };
  const count = ups?.length ?? (Number(number) || "一二三四五六七八九十".indexOf(number.replace("两", "二")) + 1);
  return { text: found, english: `${count} ${ZH_UNITS[unit] ?? "weeks"} ago` };
}

function namesADay({ start, text, index }: ParsedResult, question: string): boolean {
  if (/^(?:right )?now$|^现在$|^for |^in \w+ \w+s$/i.test(text)) return false;
  // "May", "march" and "sat" are verbs too.
  if (/^(?:may|march|mar|sat|sun|wed|jan)$/i.test(text))
    return /\b(?:in|of|on|during|since|last) $/i.test(question.slice(0, index));
  return (["day", "weekday", "month", "year"] as const).some((unit) => start.isCertain(unit)) || /week/i.test(text);
}

/** In the wall time of the question, as if that were UTC. A date with no year is its last one before `latest`. */
function spanOf(parts: ParsedComponents, text: string, now: number, latest: number): Period {
  const [month, day] = [(parts.get("month") ?? 1) - 1, parts.get("day") ?? 1];
  let year = parts.get("year") ?? 1970;
  const isMonth = parts.isCertain("month") && (!parts.isCertain("day") || /months? ago/i.test(text));
  if (
    parts.isCertain("month") &&
    !parts.isCertain("year") &&
    !parts.isCertain("weekday") &&
    /\d|^\p{Lu}?[a-z]+$/u.test(text) &&
    !/天/.test(text)
  ) {
    year = new Date(latest).getUTCFullYear();
    if (Date.UTC(year, month, isMonth ? 1 : day) > latest + DAY_MS) year--;
  }
  let at = Date.UTC(year, month, day);
  if (parts.isCertain("weekday") && !parts.isCertain("day") && at > now) at -= 7 * DAY_MS;
  const around = (days: number): Period => ({ from: at - days * DAY_MS, to: at + (days + 1) * DAY_MS });
  if (/years? ago/i.test(text)) return around(120);
  if (/months? ago/i.test(text)) return around(15);
  if (/this week\b/i.test(text)) return { from: at, to: at + 7 * DAY_MS };
  if (/weeks?\b|woche|semaine|semana|недел/i.test(text)) return around(3);
  if (isMonth) return { from: Date.UTC(year, month), to: Date.UTC(year, month + 1) };
  if (parts.isCertain("year") && !parts.isCertain("month"))
    return { from: Date.UTC(year, 0), to: Date.UTC(year + 1, 0) };
  return around(0);
}

/** The time that a question names, and the question without it. Days are those of this machine's time zone. */
export function periodIn(
  question: string,
  now: number,
  latest: number,
  isForeign = false,
): { period?: Period; rest: string } {
  const text = question.slice(-READ_CHARS);
  const found = (words: string, { from, to }: Period) => {
    const local = (wall: number): number => wall + new Date(wall).getTimezoneOffset() * 60_000;
    return { period: { from: local(from), to: local(to) }, rest: question.replace(words, " ") };
  };
  const chinese = inEnglish(text);
  const parsers = chinese
    ? [en.casual]
    : [...(isForeign ? OTHERS : []), ...PARSERS.flatMap(([script, each]) => (script.test(text) ? each : []))];
  for (const parser of parsers) {
    const asked = chinese?.english ?? text;
    const results = parser.parse(asked, new Date(now)).filter((result) => namesADay(result, asked));
    // The most exact one: a year tells more than a weekday.
    const result = results.find(({ start }) => start.isCertain("year")) ?? results[0];
    if (!result) continue;
    const [first, last] = [result.start, result.end ?? result.start].map((parts) =>
      spanOf(parts, result.text, now, latest),
    ) as [Period, Period];
    return found(chinese?.text ?? result.text, { from: first.from, to: Math.max(first.to, last.to) });
  }
  const [words, english, year = english] = YEAR.exec(text) ?? [];
  return words
    ? found(words, { from: Date.UTC(Number(year), 0), to: Date.UTC(Number(year) + 1, 0) })
    : { rest: question };
}

/** 1 inside the period. People tell of a thing in the days after it, so it fades slowly that way. */
export function nearness({ from, to }: Period, at: number): number {
  if (at < from) return 0.5 * Math.exp((at - from) / (2 * DAY_MS));
  return at < to ? 1 : 0.85 * Math.exp((to - at) / (7 * DAY_MS));
}
