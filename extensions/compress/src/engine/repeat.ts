import { indexBy } from "./gaps.ts";

const MARKER_LINE = /^<<ccr:[0-9a-f]{16} \d+_rows_offloaded>>$/;
const MOST_OF_SIZE = 0.4;
/** Beyond this distance a line that occurs again is taken for a new one. */
const MAX_SKIP = 50;

function difference(before: readonly string[], after: readonly string[]): string[] {
  const places = indexBy(before.length, (index) => before[index]);
  for (const list of places.values()) list.reverse();
  const out: string[] = [];
  let next = 0;
  let same = 0;
  let added: string[] = [];
  const flush = (upTo: number): void => {
    if (upTo === next && added.length === 0) return;
    if (same > 1) out.push(`[… ${same - 1} same]`);
    if (same > 0) out.push(`  ${before[next - 1]}`);
    for (; next < upTo; next++) out.push(`- ${before[next]}`);
    for (const line of added) out.push(`+ ${line}`);
    [same, added] = [0, []];
  };
  for (const line of after) {
    const list = places.get(line) ?? [];
    while ((list.at(-1) ?? Infinity) < next) list.pop();
    const place = list.at(-1);
    if (place === undefined || place - next > MAX_SKIP) added.push(line);
    else {
      flush(place);
      next = place + 1;
      same++;
    }
  }
  flush(before.length);
  return out.length > 0 && same > 0 ? [...out, `[… ${same} same]`] : out;
}

/** `text` as its difference from an output that the reader still sees, when that is much shorter. */
export function asRepeat(text: string, inView: readonly { label: string; text: string }[]): string | undefined {
  const linesOf = (each: string): string[] => each.split("\n").filter((line) => line && !MARKER_LINE.test(line));
  const lines = linesOf(text);
  let best: string | undefined;
  for (const earlier of inView) {
    if (text.length > earlier.text.length * 2) continue;
    const changes = difference(linesOf(earlier.text), lines);
    // The verdict is quoted again, so that "the same" is never read as "passed".
    const repeat = changes.length
      ? [`[Reads as the output of ${earlier.label} above, except:]`, ...changes]
      : [`[Reads as the output of ${earlier.label} above, ending:]`, ...lines.slice(-3)];
    const joined = repeat.join("\n");
    if (joined.length < (best?.length ?? text.length * MOST_OF_SIZE)) best = joined;
  }
  return best;
}
