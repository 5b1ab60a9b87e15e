import { alike, oddGroups } from "../logs/alike.ts";
import { templateOf } from "../logs/templates.ts";
import { isEmpty, type Profile, quantile } from "./columns.ts";

/** A cell that marks its row out. Marks of one `group` say the same thing. */
export interface Mark {
  row: number;
  offset: number;
  group: string;
  strength: number;
}

const STATE_NAME =
  /level|severity|status|state|result|conclusion|outcome|health|phase|^action$|^type$|^event$|^reason$|^column/;
const BAD_STATE =
  /^"?(?:err(?:or(?:ed)?)?|fail(?:ed|ure|ing)?|fatal|crit(?:ical)?|panic|severe|unhealthy|crash\w*|timed?[ _-]?out|oomkilled|\w*backoff|notready|denied|rejected|aborted|错误|失败)"?$/i;
const ERROR_NAME =
  /^(?:(?:fatal|num|last)_?)?(?:err|errors?|exception|failures?|failed)_?(?:count|messages?|msg|code|text)?$/;
export const MESSAGE_NAME = /^(?:msg|message|text|log|line|description|detail|summary|content)$|^$/;
const ERROR_WORD =
  /(?:error|exception):|\b(?:error|exception|failed|failure|fatal|panic|timed out|refused)\b|错误|失败|异常/i;
const WINDOW = 5;

function mark(column: Profile, cell: number, group: string, strength: number): Mark {
  return {
    row: column.rows[cell] as number,
    offset: column.offsets[cell] ?? 0,
    group: `${column.path} ${group}`,
    strength,
  };
}

function errorTest({ name, path, cells }: Profile): ((value: string) => boolean) | undefined {
  const isSet = (value: string): boolean => !isEmpty(value) && value !== "0" && value !== "false";
  if (ERROR_NAME.test(name) || /(?:^|\.)(?:err|error|exception)\.message$/.test(path)) return isSet;
  if (/^(?:ok|success|passed|healthy)$/.test(name)) return (value) => value === "false";
  if (/^exit_?code$/.test(name)) return isSet;
  if (name === "level" && cells.has("30")) return (value) => Number(value) >= 50;
  if (STATE_NAME.test(name))
    return (value) => BAD_STATE.test(value) || (name.includes("status") && /^"?[45]\d\d"?$/.test(value));
  return MESSAGE_NAME.test(name) ? (value) => ERROR_WORD.test(value.slice(0, 400)) : undefined;
}

export function errorMarks(column: Profile): Mark[] {
  const isError = errorTest(column);
  if (!isError) return [];
  return [...column.cells].flatMap(([value, cells]) => {
    const group = isError(value) && (value.length < 8 ? value : templateOf(value));
    return group === false ? [] : cells.map((cell) => mark(column, cell, group, 1));
  });
}

/** Values that few rows have, in a field where most rows agree; and fields that few rows have at all. */
export function rareMarks(column: Profile, rowCount: number): Mark[] {
  const { cells, values } = column;
  if (rowCount < 12) return [];
  if (values.length <= Math.max(1, rowCount * 0.03))
    return values.flatMap((value, cell) => (isEmpty(value) ? [] : mark(column, cell, value, 1 / values.length)));
  const most = Math.max(values.length >= 30 ? 2 : 1, values.length * 0.03);
  const rare = [...cells].filter(([, group]) => group.length <= most);
  const rareCells = rare.reduce((total, [, group]) => total + group.length, 0);
  const common = cells.size - rare.length;
  // In a long tail, as of names or cities, being rare is usual.
  if (column.isLabel || (rare.length > 8 && common > 3) || common > 12 || rareCells > Math.max(2, values.length * 0.1))
    return [];
  if (column.numbers && common > 4) return [];
  const strength = 1 / Math.sqrt(rare.length * common);
  return rare.flatMap(([value, group]) =>
    group.map((cell) => mark(column, cell, value, strength / Math.sqrt(group.length))),
  );
}

/** Cells that break their field's form: a word among numbers, or a sentence unlike the routine ones. */
export function oddMarks(column: Profile): Mark[] {
  const { values, numbers, cells, isLabel } = column;
  if (numbers)
    return values.flatMap((value, cell) =>
      Number.isNaN(numbers[cell]) && !isEmpty(value) ? mark(column, cell, "word", 1) : [],
    );
  if (isLabel || cells.size <= 12 || !/\S \S|[^\0-\u2e7f]/.test(values[0] ?? "")) return [];
  return oddGroups(alike(values)).flatMap((group) => group.map((cell) => mark(column, cell, `${group[0]}`, 1)));
}

/** The first row in each state of a field that has few, so that no state goes unseen. */
export function stateRows({ cells, rows, isLabel }: Profile): number[] {
  return isLabel || cells.size > 6 ? [] : Array.from(cells.values(), ([cell = 0]) => rows[cell] as number);
}

/** Numbers far outside the bulk of their field. The bulk is measured by quantiles, which outliers do not move. */
export function outlierMarks(column: Profile): Mark[] {
  const { numbers, sorted } = column;
  if (!numbers || !sorted || column.isLabel || sorted.length < 10) return [];
  const [low, high] = [quantile(sorted, 0.1), quantile(sorted, 0.9)];
  if (low === high) return [];
  const marks: Mark[] = [];
  for (const [cell, number] of numbers.entries()) {
    const isLoneNegative = number < 0 && quantile(sorted, 0.02) >= 0;
    const distance = Math.max(number - high, low - number) / (high - low) + (isLoneNegative ? 2 : 0);
    if (distance > 1.2) marks.push(mark(column, cell, number > high ? "high" : "low", distance));
  }
  marks.sort((a, b) => b.strength - a.strength);
  // A heavy tail has many, and only its far end is news.
  const sides = Map.groupBy(marks, ({ group }) => group).values();
  return [...sides].flatMap((side) => side.slice(0, 5).filter(({ strength }, at) => at < 2 || strength > 4));
}

/** Rows where a number moves to a new level and stays there. */
export function changePoints(column: Profile, rowCount: number): Mark[] {
  const { numbers } = column;
  if (!numbers || column.isLabel || numbers.length !== rowCount || rowCount < WINDOW * 4) return [];
  const steps = numbers.subarray(1).map((number, at) => Math.abs(number - (numbers[at] as number)) || 0);
  const noise = quantile(steps.toSorted(), 0.75);
  const marks: Mark[] = [];
  for (let at = WINDOW; at <= rowCount - WINDOW; at++) {
    if ((steps[at - 1] as number) <= noise * 2.5) continue;
    const [before, after] = [numbers.subarray(at - WINDOW, at), numbers.subarray(at, at + WINDOW)];
    const jump = Math.max(Math.min(...after) - Math.max(...before), Math.min(...before) - Math.max(...after));
    if (jump > noise * 2) marks.push(mark(column, at, "change", jump / (noise || 1)));
  }
  // A field that steps all the time is a sort key or a counter.
  return marks.length > 8 ? [] : marks.sort((a, b) => b.strength - a.strength).slice(0, 4);
}
