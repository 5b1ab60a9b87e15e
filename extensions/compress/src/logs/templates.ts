/** When a line was written. Any further time in it is a value, such as a duration or an expiry. */
const STAMP =
  /(?:\d{4}[-/]\d\d[-/]\d\d[ T]|\b\d\d[/.](?:\d\d|[A-Z][a-z]{2})[/.]\d{2,4}[ :]|^\W{0,2}(?:[A-Z][a-z]{2} +\d+ )?|(?<=^[A-Z])\d{4} )\d\d:\d\d:\d\d(?:[.,]\d+)?Z?|^\d{6,8}[ T-]\d{6}\b/;
/** A progress bar with its count and clock, as tqdm draws it. */
export const TIMED_BAR = / {0,2}\d{1,3}%\|[^|]{0,200}\| *\S+ \[[\d:]+<[\d:?]+, *[^,\]]+|\b\d+it \[[\d:]+, *[^,\]]+/;
const TOKEN = /[\w./\\@+%~-]+(?::\d+)*/g;
/** A number, an id, a path or a compound name. */
const VALUE = /[\d/\\]|[a-z][_.@-][a-z]/i;
/** Where a value stood. No text holds it. */
const SLOT = "\0";

export function withoutClock(line: string): string {
  return line.replace(STAMP, "").replace(TIMED_BAR, "");
}

/** A line's wording, and the values that were taken out of it. */
export function split(line: string): { template: string; values: string[] } {
  const values: string[] = [];
  const template = withoutClock(line)
    .replace(TOKEN, (token) => (VALUE.test(token) && values.push(token) ? SLOT : token))
    .replace(/\s\s+|\t/g, " ")
    .trim();
  return { template, values };
}

export function templateOf(line: string): string {
  return split(line).template;
}
