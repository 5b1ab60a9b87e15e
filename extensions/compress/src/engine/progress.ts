import { TIMED_BAR } from "../logs/templates.ts";

/** What is progress only when a return draws over it. */
const GAUGE = /[\u2800-\u28ff]|[[|]?[█▏━#=]{3}| *\b\d{1,3}(?:\.\d+)? ?%/;
const QUIET_UPDATES = 3;

/** What two updates of one bar share: all that is before it, and the words after it. */
function barOf(frame: string, isRedrawn: boolean): string | undefined {
  const match = frame.length < 500 && (TIMED_BAR.exec(frame) ?? (isRedrawn && GAUGE.exec(frame)));
  if (!match) return undefined;
  const [label, rest] = [frame.slice(0, match.index), frame.slice(match.index + match[0].length)];
  // A field of a row, in a file whose lines end with returns.
  if (/[,;\t]"?$/.test(label) || /^"?[,;\t]\S/.test(rest)) return undefined;
  return `${label.trim()}\n${rest.replace(/\P{L}+/gu, "")}`;
}

/** Keeps the last update of each progress bar, and makes every other bare return a line end. */
export function lastUpdates(text: string): { text: string; dropped: number } {
  if (!text.includes("\r") && !/%\||it \[/.test(text)) return { text, dropped: 0 };
  const out: string[] = [];
  let dropped = 0;
  let run: { bar: string; at: number; updates: number } | undefined;
  for (const line of text.split("\n")) {
    const frames = line.split("\r");
    for (const frame of frames) {
      if (!frame.trim() && (run || frames.length > 1)) continue;
      const bar = barOf(frame, frames.length > 1);
      if (run && run.bar === bar) {
        dropped++;
        out[run.at] = ++run.updates > QUIET_UPDATES ? `${frame} [last of ${run.updates} updates]` : frame;
      } else {
        run = bar === undefined ? undefined : { bar, at: out.length, updates: 1 };
        out.push(frame);
      }
    }
  }
  return { text: out.join("\n"), dropped };
}
