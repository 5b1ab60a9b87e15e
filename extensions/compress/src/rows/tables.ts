import { shorten } from "../engine/gaps.ts";
import type { Job } from "../engine/types.ts";
import { templateOf } from "../logs/templates.ts";
import { newColumn } from "./columns.ts";
import { crush, withRowGaps } from "./crusher.ts";

const MAX_COLUMNS = 200;
/** Exports put a title, a date or Excel's `sep=` above the header. */
const MAX_TITLE_LINES = 7;
const RULE = /^[\s+|=:─┼┌┐└┘├┤┬┴-]+$/;

/** Splits a record, leaving quoted fields whole and in their quotes. */
function fieldsOf(record: string, delimiter: string): string[] {
  const parts = record.split(delimiter);
  return (record.includes('"') && delimiter !== "\t" ? joinQuoted(parts, delimiter) : parts).map((field) =>
    field.trim(),
  );
}

/** Rejoins the pieces that a separator inside quotes tore apart. */
function joinQuoted(pieces: readonly string[], separator: string): string[] {
  const whole: string[] = [];
  let open = false;
  for (const piece of pieces) {
    whole.push(open ? `${whole.pop()}${separator}${piece}` : piece);
    if (piece.includes('"') && piece.split('"').length % 2 === 0) open = !open;
  }
  // A stray quote is not a quoted field.
  return open ? [...pieces] : whole;
}

/** The separator that gives nearly all of the first records the same number of fields. */
export function delimiterOf(lines: readonly string[]): string | undefined {
  const start = lines.slice(0, 80).filter((line) => line.length < 20_000 && line && !RULE.test(line));
  // The sample must not end inside a quoted field.
  while (start.length > 40 && start.join("").split('"').length % 2 === 0) start.pop();
  if (start.length < 10) return undefined;
  return ["\t", ",", ";", "|"].find((delimiter) => {
    if (!start.slice(0, MAX_TITLE_LINES + 1).some((line) => line.includes(delimiter))) return false;
    const records = delimiter === "," || delimiter === ";" ? joinQuoted(start, "\n") : start;
    const counts = records.map((record) => fieldsOf(record, delimiter).length);
    const usual = counts.toSorted((a, b) => a - b)[counts.length >> 1] ?? 0;
    const isLikeCode = records.filter((record) => /^\t|[;{(]$|\),$|^\s.*,$/.test(record)).length > records.length / 2;
    const isLikeLog =
      /\d\d:\d\d:\d\d,\d{3} /.test(records[1] ?? "") ||
      (delimiter === "," && records.every((record) => record.includes(", ")));
    const least = delimiter === "\t" || /^[\w"]+,[\w"]+$/.test(records[0] ?? "") ? 2 : 3;
    return (
      usual >= least &&
      !isLikeCode &&
      !isLikeLog &&
      counts.filter((count) => count === usual).length >= counts.length * 0.9
    );
  });
}

/** Columns lined up with spaces, as from `ps`, `ls -l` or `kubectl get`. */
export function isTable(sample: readonly string[]): boolean {
  if (sample.length < 15) return false;
  const edges = new Map<number, number>();
  let padded = 0;
  for (const line of sample) {
    if (/\S {2,}\S/.test(line)) padded++;
    for (const { 0: word, index } of line.slice(0, 160).matchAll(/\S+/g))
      for (const edge of [index, -index - word.length]) edges.set(edge, (edges.get(edge) ?? 0) + 1);
  }
  const aligned = [...edges.values()].filter((count) => count >= sample.length * 0.85).length;
  return aligned >= 3 && padded >= sample.length * 0.6;
}

async function crushRecords(
  job: Job,
  head: string[],
  names: string[],
  records: string[],
  split: (record: string) => string[],
): Promise<string | undefined> {
  const columns = names.slice(0, MAX_COLUMNS).map((name) => newColumn(name.replaceAll('"', "")));
  const ragged: number[] = [];
  for (const [row, record] of records.entries()) {
    const fields = split(record);
    if (fields.length < names.length / 2 + 0.5) ragged.push(row);
    else
      for (const [at, column] of columns.entries()) {
        column.rows.push(row);
        column.values.push(fields[at] ?? "");
      }
  }
  const crushed = await crush(job, { texts: records, columns });
  if (!crushed) return undefined;
  // A line that is no row is a total, a heading or an error.
  const kept = [...new Set([...crushed.kept, ...ragged.slice(0, 10), ...ragged.slice(-5)])].sort((a, b) => a - b);
  const rows = await withRowGaps(job, records.length, kept, (row) => shorten(job, records[row] as string, 1500));
  const constants = crushed.constants
    .map(({ path, values }) => `${path} always ${values[0]}`)
    .filter(({ length }) => length < 60);
  const summary = [crushed.summary, ...constants].filter(Boolean).join("; ");
  return [...head, ...rows, `[${records.length} rows${summary && `: ${summary}`}]`].join("\n");
}

const unnamed = (count: number): string[] => Array.from({ length: count }, (_, at) => `column${at + 1}`);

export async function compressCsv(job: Job, text: string): Promise<string> {
  const lines = text.split("\n");
  const delimiter = delimiterOf(lines) ?? ",";
  const records = (delimiter === "," || delimiter === ";" ? joinQuoted(lines, "\n") : lines).filter(
    (line) => line && !RULE.test(line),
  );
  const split = (record: string): string[] => fieldsOf(record, delimiter);
  const widths = records.slice(0, 40).map((record) => split(record).length);
  const usual = widths.toSorted((a, b) => a - b)[widths.length >> 1] ?? 0;
  const start = widths.findIndex((width, at) => width > usual * 0.75 && !records[at]?.startsWith("sep="));
  const head = records.splice(0, start > MAX_TITLE_LINES ? 0 : start);
  const first = split(records[0] ?? "");
  const hasHeader = !first.some((field) => /^-?[\d.]+[KMG]?$/.test(field));
  if (hasHeader) head.push(...records.splice(0, 1));
  return (await crushRecords(job, head, hasHeader ? first : unnamed(first.length), records, split)) ?? text;
}

export async function compressTable(job: Job, text: string): Promise<string> {
  const lines = text.split("\n").filter((line) => line.trim());
  const ruleAt = lines.slice(0, 8).findLastIndex((line) => RULE.test(line));
  const isHeader = !/\d/.test(lines[0] ?? "") && templateOf(lines[0] ?? "") !== templateOf(lines[1] ?? "");
  const head = lines.splice(0, ruleAt >= 0 ? ruleAt + 1 : Number(isHeader));
  const squeeze = (line: string): string =>
    line
      .trim()
      .replace(/ {3,}/g, "  ")
      .replace(/([=-])\1{5,}/g, "$1$1$1");
  const split = (record: string): string[] => record.split(/\s+/);
  const records = lines.map(squeeze);
  const widths = records
    .slice(0, 200)
    .map((record) => split(record).length)
    .sort((a, b) => a - b);
  const width = widths[Math.floor(widths.length / 10)] ?? 1;
  const titles = split(squeeze(head.findLast((line) => !RULE.test(line)) ?? ""));
  const names = titles.length > 1 && titles.length <= width + 1 ? titles : unnamed(width);
  return (await crushRecords(job, head.map(squeeze), names, records, split)) ?? text;
}
