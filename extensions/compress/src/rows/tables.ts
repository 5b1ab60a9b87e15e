import { shorten } from "../engine/gaps.ts";
import type { Job } from "../engine/types.ts";
import { compressLog } from "../logs/log.ts";
import { bodyOf, hasHeader } from "./body.ts";
import { newColumn } from "./columns.ts";
import { crush, withRowGaps } from "./crusher.ts";
import { columnStarts, delimited, RULE, type TableRecord } from "./fields.ts";

const MAX_COLUMNS = 200;
/** Exports put a title, a date or Excel's `sep=` above the header. */
const MAX_TITLE_LINES = 7;

const median = (numbers: readonly number[]): number => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;

/** The separator that gives nearly all of the first records the same number of fields. Commas may be decimal, so come last. */
export function delimiterOf(lines: readonly string[]): string | undefined {
  const start = lines.slice(0, 80).filter((line) => line.length < 20_000 && line && !RULE.test(line));
  if (start.length < 10) return undefined;
  return ["\t", ";", "|", ","].find((delimiter) => {
    if (!start.slice(0, MAX_TITLE_LINES + 1).some((line) => line.includes(delimiter))) return false;
    const parsed = delimited(start.join("\n"), delimiter);
    const records = parsed.map(({ text }) => text);
    const counts = parsed.map(({ fields }) => fields.length);
    const usual = median(counts);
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

/** Samples the rows under `titles`. Counts and ranges are stated only where every line was read for certain. */
async function crushRecords(
  job: Job,
  titles: readonly TableRecord[],
  all: readonly TableRecord[],
  isHeaded: boolean | undefined,
): Promise<string | undefined> {
  const filled = all.filter(({ fields }) => fields.some((field) => field && field !== '""'));
  const head = [...titles, ...filled.splice(0, isHeaded === false ? 0 : 1)];
  const first = all[0]?.fields ?? [];
  const names = first.map(
    (name, at) => (isHeaded && name.replaceAll('"', "").replace(/\s+/g, " ")) || `column${at + 1}`,
  );
  const { others, isCertain } = bodyOf(filled, isHeaded ? first : names);
  if (others.size > filled.length / 5) return undefined;
  const rows = [...filled.keys()].filter((at) => !others.has(at));
  const columns = names.slice(0, MAX_COLUMNS).map((name, at) => ({
    ...newColumn(name),
    rows: [...rows.keys()],
    values: rows.map((row) => filled[row]?.fields[at] ?? ""),
  }));
  const textAt = (at: number): string => filled[at]?.text ?? "";
  const crushed = await crush(job, { texts: rows.map(textAt), columns });
  if (!crushed) return undefined;
  const kept = [...crushed.kept.map((row) => rows[row] as number), ...others].sort((a, b) => a - b);
  const shown = await withRowGaps(job, filled.length, kept, (at) => shorten(job, textAt(at), 1500));
  const constants = crushed.constants
    .flatMap(({ path, values }) => (values[0] ? `${path} always ${values[0]}` : []))
    .filter(({ length }) => length < 60);
  const summary = [crushed.summary, ...constants].filter(Boolean).join("; ");
  const figures = isCertain && isHeaded !== undefined ? [`[${rows.length} rows${summary && `: ${summary}`}]`] : [];
  return [...head.map(({ text }) => text), ...shown, ...figures].join("\n");
}

export async function compressCsv(job: Job, text: string): Promise<string> {
  const records = delimited(text, delimiterOf(text.split("\n", 80)) ?? ",");
  const usual = median(records.slice(0, 40).map(({ fields }) => fields.length));
  const start = records.findIndex(
    ({ fields, text: line }) =>
      fields.length > usual * 0.75 && fields.filter(Boolean).length >= Math.min(2, usual) && !line.startsWith("sep="),
  );
  const titles = records.splice(0, start > MAX_TITLE_LINES ? 0 : start);
  return (await crushRecords(job, titles, records, hasHeader(records))) ?? text;
}

/** Reads columns by their position, since a cell may hold spaces. Lines that do not line up are read as a log. */
export async function compressTable(job: Job, text: string): Promise<string> {
  const lines = text.split("\n").filter((line) => line.trim() && !RULE.test(line));
  const wordsOf = (line: string): string[] => line.trim().split(/\s+/);
  const usual = median(lines.slice(0, 200).map((line) => wordsOf(line).length));
  const isWide = (line: string): boolean => wordsOf(line).length >= usual * 0.6 || /\S {2,}\S.* {2,}\S/.test(line);
  const titles = lines.splice(0, Math.min(MAX_TITLE_LINES, lines.findIndex(isWide)));
  const [first = "", ...rest] = lines;
  const rows = rest.filter(isWide);
  const header = !/(?:^|\s)\d/.test(first) && rows.slice(0, 20).every((row) => /\d/.test(row)) ? first : undefined;
  const starts = columnStarts(header ? rows : [first, ...rows], header);
  const isPairs = usual <= 2 && starts.length < 2;
  if (starts.length < 2 && !isPairs) return compressLog(job, text);
  const record = (line: string, fields = [line]): TableRecord => ({
    text: line.trim().replace(/ {3,}/g, "  "),
    fields,
  });
  const cells = (line: string): string[] =>
    isPairs ? wordsOf(line) : starts.map((start, at) => line.slice(start, starts[at + 1]).trim());
  const records = lines.map((line) => (isWide(line) ? record(line, cells(line)) : record(line)));
  const isHeaded = header ? true : hasHeader(records) === false ? false : undefined;
  return (
    (await crushRecords(
      job,
      titles.map((line) => record(line)),
      records,
      isHeaded,
    )) ?? text
  );
}
