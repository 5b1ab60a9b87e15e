import { safeCut } from "../../../../core/lib/index.ts";
import type { Job } from "./types.ts";

/** A gap note costs about this much, so a shorter stretch stays. */
const GAP_CHARS = 24;

const SHORT_CHARS = 8000;
const SHORT_LINES = 100;

/** Whether an output is short enough to have been asked for line by line. Such a one is never sampled. */
export function isShort(job: Job, chars: number, lines = Infinity): boolean {
  return chars <= Math.min(job.room, SHORT_CHARS * job.bias * (lines <= SHORT_LINES ? 2 : 1));
}

/** Counts what is dropped, and says so in its place. */
export function gap(job: Job, count: number, unit = "line"): string {
  job.dropped += count;
  return `[… ${count} ${unit}${count === 1 ? "" : "s"}]`;
}

/** How many characters a compressor may spend on what is merely representative. */
export function budgetOf(job: Job, chars: number, { share = 0.04, least = 500, most = 4000 } = {}): number {
  return Math.min(most, Math.max(least, chars * share)) * job.bias;
}

export function sizeOf(lines: readonly string[]): number {
  return lines.reduce((total, line) => total + line.length + 1, 0);
}

/** Keeps both ends of a very long line, and the stretch around the first word of the query between them. */
export function shorten(job: Job, line: string, limit = 500): string {
  const room = Math.ceil(limit * job.bias);
  if (line.length <= room * 1.3 || job.mustKeep(line)) return line;
  const headEnd = safeCut(line, Math.ceil(room * 0.75));
  const tailStart = safeCut(line, line.length - Math.ceil(room * 0.25));
  const words = (job.query.match(/[\p{L}\p{N}_.-]{4,}/gu) ?? []).slice(0, 20).sort((a, b) => b.length - a.length);
  const found = words.map((word) => line.indexOf(word, headEnd)).find((at) => at >= 0 && at < tailStart);
  const cut = (chars: number): string => (chars > 0 ? `[… ${chars} chars]` : "");
  job.dropped++;
  if (found === undefined) return line.slice(0, headEnd) + cut(tailStart - headEnd) + line.slice(tailStart);
  const from = Math.max(headEnd, safeCut(line, found - 80));
  const to = Math.min(tailStart, safeCut(line, found + 160));
  return (
    line.slice(0, headEnd) + cut(from - headEnd) + line.slice(from, to) + cut(tailStart - to) + line.slice(tailStart)
  );
}

/** The kept lines, with a note for each gap. Blank lines are not shown. */
export function withGaps(
  job: Job,
  lines: readonly string[],
  keeps: (index: number) => boolean,
  show: (line: string, index: number) => string = (line) => shorten(job, line),
): string {
  const out: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const start = at;
    let chars = 0;
    for (; at < lines.length && !keeps(at); at++) chars += (lines[at] as string).length;
    if (chars > GAP_CHARS) out.push(gap(job, at - start));
    else if (chars > 0) out.push(...lines.slice(start, at).filter(Boolean));
    if (lines[at]) out.push(show(lines[at] as string, at));
    at++;
  }
  return out.join("\n");
}

/** Groups items by a key, in order of first appearance. */
export function indexBy(count: number, keyOf: (index: number) => string | undefined): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (let index = 0; index < count; index++) {
    const key = keyOf(index);
    if (key === undefined) continue;
    const group = groups.get(key);
    if (group) group.push(index);
    else groups.set(key, [index]);
  }
  return groups;
}
