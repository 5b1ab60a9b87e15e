import { templateOf } from "../logs/templates.ts";
import type { TableRecord } from "./fields.ts";
import { isNumber, readNumbers } from "./numbers.ts";

const LEAST_SUMMED = 5;
const FOOTER_LINES = 3;

/** Whether the first record names the columns. Nothing, where that cannot be told. */
export function hasHeader([first, ...rest]: readonly TableRecord[]): boolean | undefined {
  const titles = first?.fields ?? [];
  const rows = rest.slice(0, 200).filter(({ text }) => text !== first?.text);
  const below = titles.map((_, at) => rows.map(({ fields }) => fields[at] ?? ""));
  const isYear = (value: string): boolean => /^"?(?:19|20)\d\d(?:-\d\d)?"?$/.test(value);
  const isMostly = (at: number, test: (value: string) => boolean): boolean =>
    (below[at]?.filter(test).length ?? 0) > (below[at]?.length ?? 0) * 0.8;
  const hasDigit = (value: string): boolean => /\d/.test(value);
  const recurs = titles.some((title, at) => title && !isNumber(title) && below[at]?.includes(title));
  const standsOut = (title: string, at: number): boolean =>
    isYear(title)
      ? !isMostly(at, isYear) && titles.filter(isNumber).every(isYear)
      : /\p{L}/u.test(title) && !isNumber(title) && isMostly(at, hasDigit(title) ? isNumber : hasDigit);
  if (titles.some(standsOut)) return recurs ? undefined : true;
  // A row of words over rows of words is a header only if it is not one of them.
  const isRow = titles.every((title, at) => isMostly(at, (value) => templateOf(value) === templateOf(title)));
  return recurs || isRow ? false : undefined;
}

/** The rows that add up those above them, or all the others. */
function totalsIn(numbers: readonly number[]): number[] {
  const totals: number[] = [];
  const isSum = (number: number, sum: number): boolean => sum !== 0 && Math.abs(number - sum) <= Math.abs(sum) * 1e-6;
  let [all, part, count] = [0, 0, 0];
  for (const [row, number] of numbers.entries()) {
    if (Number.isNaN(number)) continue;
    if ((count >= LEAST_SUMMED && isSum(number, part)) || (totals.length > 0 && isSum(number, all))) {
      totals.push(row);
      [part, count] = [0, 0];
    } else [all, part, count] = [all + number, part + number, count + Number(number !== 0)];
  }
  return count > LEAST_SUMMED && isSum(numbers[0] ?? 0, all / 2) ? [0] : totals;
}

/**
 * Tells a table's rows from its footers, totals and repeated headers, by their form and their sums.
 * Where a record could be either, no figure over "all rows" is certain.
 */
export function bodyOf(
  records: readonly TableRecord[],
  names: readonly string[],
): { others: Set<number>; isCertain: boolean } {
  const others = new Set<number>();
  let isCertain = true;
  const isAtEdge = (row: number): boolean => row === 0 || row >= records.length - FOOTER_LINES;
  for (const [row, { fields }] of records.entries()) {
    if (fields.length === names.length && fields.some((field, at) => field !== names[at])) continue;
    others.add(row);
    if (fields.length !== names.length && !(fields.length === 1 && isAtEdge(row))) isCertain = false;
  }
  const doubtful = new Set<number>();
  for (const at of names.keys()) {
    const cells = records.map(({ fields }, row) => (others.has(row) ? "" : (fields[at] ?? "")));
    const inner = cells.filter((_, row) => !isAtEdge(row) && !others.has(row));
    const edges = [...cells.keys()].filter((row) => isAtEdge(row) && !others.has(row));
    if (inner.every(Boolean)) for (const row of edges) if (!cells[row]) doubtful.add(row);
    if (inner.slice(0, 50).filter(isNumber).length < Math.min(50, inner.length) * 0.8) continue;
    const { numbers } = readNumbers(cells);
    const totals = totalsIn(numbers);
    // One early sum among small numbers is chance.
    if (totals.length > 1 || totals.some((row) => isAtEdge(row) || row > LEAST_SUMMED * 4))
      for (const row of totals) others.add(row);
    const sum = numbers.reduce((total, number) => total + (Math.abs(number) || 0), 0);
    const isAllNumbers = inner.every(isNumber);
    for (const row of edges)
      if (Math.abs(numbers[row] as number) > sum / 3 || (isAllNumbers && !isNumber(cells[row] as string)))
        doubtful.add(row);
  }
  for (const row of doubtful) if (!others.has(row)) isCertain = false;
  return { others: others.union(doubtful), isCertain };
}
