import { indexBy } from "../engine/gaps.ts";
import { split, withoutClock } from "./templates.ts";

/** Fewer lines than this show nothing about what may vary among them. */
const LEAST_LINES = 6;
/** A place holds names, and not outcomes, when it has this many words and none leads. */
const LEAST_NAMES = 12;
const MOST_NAME_PLACES = 2;
const MOST_STATES = 4;
/** Evenly spread states multiply, so only this many places tell groups apart by them. */
const MOST_SPLITS = 3;
const MOST_RARE = 12;
const SAMPLE = 64;
const WORD = /[\p{L}\p{M}]+|\S/gu;
/** Without spaces, one run of letters may hold both a name and an outcome. */
const NAME = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}]+$/u;
const QUANTITY = /^(-?\d{1,12}(?:\.\d+)?)(ms|s|%|[kKMG]i?B)?\.?$/;
const DIGITS = /(?<=_)-\d+|(?<![a-z])(?=[a-f]*\d)[\da-f]{4,}(?![a-z])|\d+/gi;

interface Wording {
  words: string[];
  lines: number[];
}

/** The few values that are much rarer than the usual one, where nearly all lines have a usual one. */
function rareOf<T>(parts: readonly T[], count: (part: T) => number): T[] {
  const sizes = parts.map(count).sort((a, b) => a - b);
  const total = sizes.reduce((a, b) => a + b, 0);
  let below = 0;
  const usual = sizes.find((size) => {
    below += size;
    return below >= total / 2;
  });
  const rare = parts.filter((part) => count(part) * 5 <= (usual ?? 0));
  return rare.length <= MOST_RARE && rare.reduce((sum, part) => sum + count(part), 0) <= total / 10 ? rare : [];
}

/** Joins wordings of one length that differ only in names. */
function joinNames(wordings: Wording[], out: number[][]): void {
  const count = (part: readonly Wording[]): number => part.reduce((sum, { lines }) => sum + lines.length, 0);
  const { words, lines } = wordings[0] as Wording;
  if (wordings.length < LEAST_NAMES) {
    out.push(...(wordings.length === 1 ? [lines] : wordings.map((each) => each.lines)));
    return;
  }
  const total = count(wordings);
  const places = words
    .flatMap((word, at) =>
      wordings.some((each) => each.words[at] !== word) ? [Map.groupBy(wordings, (each) => each.words[at] ?? "")] : [],
    )
    .sort((a, b) => a.size - b.size);
  const holdsNames = (place: Map<string, Wording[]>): boolean =>
    place.size >= LEAST_NAMES && [...place].every(([word, part]) => NAME.test(word) && count(part) <= total / 4);
  const isMostlyNames = places.length > Math.min(MOST_NAME_PLACES, words.length / 3);
  const telling = places.find((place) => !holdsNames(place)) ?? (isMostlyNames ? places[0] : undefined);
  if (telling) {
    for (const part of telling.values()) joinNames(part, out);
    return;
  }
  const rare = new Set(places.flatMap((place) => rareOf([...place.values()], count).flat()));
  for (const each of rare) out.push(each.lines);
  out.push(wordings.flatMap((each) => (rare.has(each) ? [] : each.lines)).sort((a, b) => a - b));
}

/** Lines whose number is far from the bulk, or is zero where no other is near it. */
function outliers(lines: readonly number[], valueAt: (line: number) => string): number[] {
  const numbers = Float64Array.from(lines, (line) => {
    const [, amount, unit] = QUANTITY.exec(valueAt(line)) ?? [];
    return Number(amount) * (unit === "s" ? 1000 : 1);
  });
  const sorted = numbers.filter((number) => !Number.isNaN(number)).sort();
  const edge = Math.ceil(sorted.length / 20);
  const [low = 0, high = 0] = [sorted[edge], sorted.at(-1 - edge)];
  const reach = Math.max((high - low) * 1.5, /\ds$|ms$/.test(valueAt(lines[0] as number)) ? 200 : 0);
  const isZeroOdd = (sorted.find((number) => number > 0) ?? 0) >= 10 && low > 0;
  const above = Math.max(high + reach, sorted.at(-1 - MOST_RARE) ?? -Infinity);
  const below = Math.min(low - reach, sorted[MOST_RARE] ?? Infinity);
  return lines.filter((_, at) => {
    const number = numbers[at] as number;
    return number > above || number < below || (number === 0 && isZeroOdd);
  });
}

/** The ways to read one place: as it is, by its form, by its ending, and as equal to the place before (`9 of 9`). */
function readings(values: readonly string[][], at: number, sample: readonly number[]): ((line: number) => string)[] {
  const value = (line: number): string => values[line]?.[at] ?? "";
  const form = (line: number): string => value(line).replace(DIGITS, "0");
  const ending = (line: number): string => /[a-z]*[^a-z]*$/i.exec(form(line).slice(-24))?.[0] ?? "";
  const agrees = (line: number): string =>
    `${value(line) === values[line]?.[at - 1] || /^(\d+)\/\1$/.test(value(line))}`;
  const isMostly = (test: (line: number) => boolean): boolean => sample.filter(test).length > sample.length * 0.8;
  const isMeasure = isMostly((line) => /^[\d.]+(?:ms|s)$/.test(value(line)));
  const isNumber = isMostly((line) => !/[a-z]{3}/i.test(value(line)));
  return [
    ...(isMeasure ? [] : [value]),
    isNumber ? (line: number): string => form(line).replaceAll(".0", "") : form,
    ...(isNumber ? [] : [ending]),
    ...(isMostly((line) => agrees(line) === "true") ? [agrees] : []),
  ];
}

/** Parts lines of one wording wherever a place is steady: it has a leading value, or only a few. */
function partByValues(lines: number[], values: readonly string[][], splits: number): number[][] {
  if (lines.length < LEAST_LINES) return [lines];
  const step = Math.max(1, lines.length / SAMPLE);
  const sample = Array.from(
    { length: Math.min(SAMPLE, lines.length) },
    (_, at) => lines[Math.floor(at * step)] as number,
  );
  const odd = new Set<number>();
  for (const [at, first] of (values[lines[0] as number] ?? []).entries()) {
    if (lines.every((line) => values[line]?.[at] === first)) continue;
    for (const read of readings(values, at, sample)) {
      if (new Set(sample.map(read)).size > sample.length * 0.6) continue;
      const parts = [...Map.groupBy(lines, read).values()].sort((a, b) => b.length - a.length);
      const [top = [], ...others] = parts;
      if (others.length === 0) continue;
      const rare = rareOf(parts, ({ length }) => length);
      const states = parts.length - rare.length;
      const hasStates = states <= MOST_STATES && lines.length >= states * LEAST_LINES;
      const isLed = top.length >= lines.length * 0.6;
      if (states > 1 && ((hasStates && splits < MOST_SPLITS) || (isLed && splits < MOST_SPLITS * 3))) {
        const next = hasStates || parts.length <= MOST_RARE ? parts : [top, others.flat().sort((a, b) => a - b)];
        return next.flatMap((part) => partByValues(part, values, splits + 1));
      }
      if (states <= LEAST_NAMES || !QUANTITY.test(first)) for (const line of rare.flat()) odd.add(line);
    }
    if (QUANTITY.test(first) && lines.length >= LEAST_NAMES)
      for (const line of outliers(lines, (each) => values[each]?.[at] ?? "")) odd.add(line);
  }
  // Many odd lines are a kind of their own, or several.
  const rest = lines.filter((line) => !odd.has(line));
  const apart = lines.filter((line) => odd.has(line));
  const isMany = apart.length > MOST_RARE * 2 && rest.length > 0 && splits < MOST_SPLITS * 3;
  return [rest, ...(isMany ? partByValues(apart, values, splits + 1) : apart.map((line) => [line]))];
}

/**
 * Groups the lines that are shown to be alike, in order of first appearance. They have the same words, and differ only
 * in times and in places that vary throughout. No word means anything here, so it holds in any language.
 * `kindOf` is asked once for each wording; lines of different kinds are never joined.
 */
export function alike(texts: readonly string[], kindOf: (index: number) => string = () => ""): number[][] {
  const values: string[][] = [];
  const byTemplate = indexBy(texts.length, (at) => {
    const parts = split(texts[at] as string);
    values.push(parts.values);
    return parts.template;
  });
  const wordings = Array.from(byTemplate, ([template, lines]) => ({ words: template.match(WORD) ?? [], lines }));
  const joined: number[][] = [];
  for (const same of Map.groupBy(
    wordings,
    ({ words, lines }) => `${words.length} ${kindOf(lines[0] as number)}`,
  ).values())
    joinNames(same, joined);
  return joined
    .flatMap((lines) => partByValues(lines, values, 0))
    .flatMap((lines) =>
      lines.length >= LEAST_LINES
        ? [lines]
        : [...Map.groupBy(lines, (at) => withoutClock(texts[at] as string)).values()],
    )
    .sort((a, b) => (a[0] as number) - (b[0] as number));
}

/** The groups that stand out among texts of which nearly all are routine. */
export function oddGroups(groups: readonly number[][]): number[][] {
  const total = groups.reduce((sum, { length }) => sum + length, 0);
  const odd = groups.filter(({ length }) => length < Math.max(LEAST_LINES, total / 30));
  return odd.reduce((sum, { length }) => sum + length, 0) <= total / 5 ? odd : [];
}
