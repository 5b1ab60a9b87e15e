/** A line of a table, or several where a quoted field holds line ends. */
export interface TableRecord {
  text: string;
  fields: string[];
}

export const RULE = /^[\s+|=:─┼┌┐└┘├┤┬┴-]+$/;

/** Splits delimited text. A quote counts only around a whole field, so `27"` is a size. Fields keep their quotes. */
export function delimited(text: string, delimiter: string): TableRecord[] {
  const field = new RegExp(` *"[^"]*(?:""[^"]*)*" *(?=[${delimiter}\\n]|$)|[^${delimiter}\\n]*`, "y");
  const records: TableRecord[] = [];
  for (let start = 0, at = 0, fields: string[] = []; at <= text.length; at++) {
    field.lastIndex = at;
    const [value = ""] = field.exec(text) ?? [];
    fields.push(value.trim());
    at += value.length;
    if (text[at] === delimiter) continue;
    const line = text.slice(start, at);
    if (line && !RULE.test(line)) records.push({ text: line, fields });
    [start, fields] = [at + 1, []];
  }
  return records;
}

/** Where each column of aligned lines starts: after a gutter that is blank in every line, the header included. */
export function columnStarts(rows: readonly string[], header?: string): number[] {
  const filled: boolean[] = [];
  for (const line of [...rows, header ?? ""])
    for (let at = 0; at < line.length; at++) if (line[at] !== " ") filled[at] = true;
  const spans = [
    ...Array.from(filled, (is) => (is ? "x" : " "))
      .join("")
      .matchAll(/( *)(x+)/g),
  ].map(({ index, 0: whole, 1: gutter = "" }) => ({
    start: index + gutter.length,
    end: index + whole.length,
    gutter: gutter.length,
  }));
  if (header === undefined) return spans.map(({ start }) => start);
  const starts: number[] = [];
  let isTaken = false;
  for (const [at, { start, end, gutter }] of spans.entries()) {
    const hasTitle = header.slice(start, end).trim() !== "";
    // A stretch with no title is part of its nearer neighbour, as in `2 hours ago`; one with no cells ends a title.
    const leans = !hasTitle && (at === 0 || (spans[at + 1]?.gutter ?? Infinity) < gutter);
    const endsTitle = gutter === 1 && header[start - 2] !== " " && !rows.some((row) => row.slice(start, end).trim());
    if (!isTaken && (leans || (hasTitle && !endsTitle))) starts.push(start);
    isTaken = leans || (isTaken && !hasTitle);
  }
  return starts;
}
