import { isNumber, readNumbers } from "./numbers.ts";

/** One field across rows. A field inside a nested list has several cells in a row. */
export interface Column {
  path: string;
  /** The last part of the path, in lower case. */
  name: string;
  rows: number[];
  /** As written: JSON strings are in their quotes. */
  values: string[];
  /** Where each cell is in the source, for formats that nest. */
  offsets: number[];
}

export interface Rows {
  /** Each row as written. */
  texts: string[];
  columns: Column[];
}

export interface Profile extends Column {
  /** The cells of each distinct value. */
  cells: Map<string, number[]>;
  /** Set when nearly all cells are numbers; the others are NaN. */
  numbers?: Float64Array;
  /** The same in ascending order, without NaN. */
  sorted?: Float64Array;
  /** Whether every filled cell was read as a number, beyond doubt. */
  isCertain?: boolean;
  /** An id or a time: it differs between rows without making them different. */
  isLabel: boolean;
  isTime: boolean;
}

const DATE = /^"?\d{4}[-/]\d\d[-/]\d\d|^"?\d\d:\d\d:\d\d/;
const TIME_NAME = /^(?:@?time(?:stamp)?|ts|t|date|created|updated)$|_at$/;
const ID_NAME = /(?:^|[._-])(?:id|uuid|index|idx|seq|pid|port)$|[a-z](?:Id|ID|Port)$/;

export function newColumn(path: string): Column {
  const name = path
    .slice(path.lastIndexOf(".") + 1)
    .replaceAll("[]", "")
    .toLowerCase();
  return { path, name, rows: [], values: [], offsets: [] };
}

export function isEmpty(value: string): boolean {
  return value.length < 5 && (value === "" || value === "null" || value === '""' || value === "[]" || value === "{}");
}

export function profile(column: Column): Profile {
  const { values, name, path } = column;
  const cells = new Map<string, number[]>();
  for (let cell = 0; cell < values.length; cell++) {
    const group = cells.get(values[cell] as string);
    if (group) group.push(cell);
    else cells.set(values[cell] as string, [cell]);
  }
  const filled = values
    .slice(0, 200)
    .filter((value) => !isEmpty(value))
    .slice(0, 20);
  const isTime = TIME_NAME.test(name)
    ? /^"?\d{4}/.test(filled[0] ?? "") || name.length <= 2
    : DATE.test(filled[0] ?? "");
  const result: Profile = { ...column, cells, isTime, isLabel: isTime || ID_NAME.test(path) };
  if (cells.size < 2 || filled.filter(isNumber).length <= filled.length * 0.8) return result;
  const distinct = [...cells.keys()].filter((value) => !isEmpty(value));
  const { numbers: read, isCertain } = readNumbers(distinct);
  const numbers = new Float64Array(values.length).fill(Number.NaN);
  for (const [at, value] of distinct.entries())
    for (const cell of cells.get(value) ?? []) numbers[cell] = read[at] as number;
  const sorted = numbers.filter((number) => !Number.isNaN(number)).sort();
  return sorted.length > 0 ? { ...result, numbers, sorted, isCertain } : result;
}

export function quantile(sorted: Float64Array, share: number): number {
  return sorted[Math.floor((sorted.length - 1) * share)] ?? 0;
}

/** The cells with the lowest and the highest number. */
export function extremesOf({ numbers, sorted }: Profile): [number, number] | undefined {
  return numbers && sorted && [numbers.indexOf(quantile(sorted, 0)), numbers.indexOf(quantile(sorted, 1))];
}
