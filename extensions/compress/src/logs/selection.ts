import { matches } from "./roles.ts";
import type { Survey } from "./survey.ts";

export const LINE_CHARS = 1000;
const BLOCK_SCAN_LINES = 2000;
const HEADING_SCAN_LINES = 400;
const OWN_FRAMES = 12;
/** Go and GoogleTest print what went wrong before they name the failure. */
const REPORTS_ABOVE = /^\s*--- FAIL|^\[ +FAILED +\].*ms\)$/;
/** Longer lines are not shown twice. Short ones, like `left: 6`, mean something new in each failure. */
const SHOWN_ONCE_CHARS = 24;

function indentOf(line: string): number {
  return Math.max(0, line.search(/[^\s│├└─┬|`]/));
}

/** The lines of a log that stay, and what must come with a line for it to make sense. */
export class Selection {
  readonly kept = new Set<number>();
  readonly room: number;
  /** Characters still to spend. At none, nothing more is added. */
  left: number;
  readonly #log: Survey;
  readonly #folded: ReadonlySet<number>;
  readonly #shown = new Set<string>();

  constructor(log: Survey, room: number, folded: ReadonlySet<number>) {
    this.#log = log;
    this.#folded = folded;
    this.room = room;
    this.left = room;
  }

  add(index: number): void {
    const line = this.#log.lines[index];
    if (!line || this.left <= 0 || this.kept.has(index) || this.#folded.has(index)) return;
    this.kept.add(index);
    this.#shown.add(line);
    // A line apart from the others also costs the note of a gap, and perhaps a count.
    this.left -= Math.min(line.length, LINE_CHARS) + (this.kept.has(index - 1) ? 2 : 30);
  }

  addOnce(index: number): void {
    const line = this.#log.lines[index] ?? "";
    if (line.length <= SHOWN_ONCE_CHARS || !this.#shown.has(line)) this.add(index);
  }

  /** With the less indented lines above it, such as the file that a linter's message is about. */
  addUnderHeadings(index: number): void {
    const { lines, roles } = this.#log;
    if (this.left <= 0) return;
    this.add(index);
    let indent = indentOf(lines[index] ?? "");
    for (let at = index - 1; indent > 0 && at >= Math.max(0, index - HEADING_SCAN_LINES); at--) {
      const line = lines[at] as string;
      // Right-aligned numbers make siblings look like parents.
      const isSibling = /^\s+\d+:\d/.test(line);
      if (!line || isSibling || indentOf(line) >= indent || roles[at] === "blank") continue;
      if (roles[at] !== "pass") this.add(at);
      indent = indentOf(line);
    }
  }

  /** With what follows an error: its details, and its trace without the library's frames. */
  addWithDetails(index: number, room: number): void {
    const { lines, roles, groupOf } = this.#log;
    this.addUnderHeadings(index);
    const isRecord = matches("record", lines[index] as string);
    if (REPORTS_ABOVE.test(lines[index] as string))
      for (let at = index - 1; at >= index - room && /^(?:plain|error)$/.test(roles[at] ?? ""); at--) this.add(at);
    const frames = this.#framesAbove(index);
    let left = room;
    let blanks = 0;
    for (let at = index + 1; at < Math.min(lines.length, index + BLOCK_SCAN_LINES); at++) {
      const [line, role] = [lines[at] as string, roles[at]];
      blanks = line ? 0 : blanks + 1;
      if (role === "frame") {
        frames.push(at);
        // Python prints each frame's source under it.
        if (line.includes('File "') && /^ {4}/.test(lines[at + 1] ?? "") && roles[at + 1] !== "frame") at++;
        continue;
      }
      if (blanks > 2) break;
      if (role === "blank") continue;
      if (left <= 0 || role === "pass" || role === "failure" || role === "verdict" || matches("record", line)) break;
      const isDetail =
        /^[\s>E+-]|^\d+ |^\S+:\d+:(?: in |$)/.test(line) || (at === index + 1 && lines[index]?.endsWith(":"));
      // The next error has its own turn, unless it is the exception behind a logged message.
      if (role === "error" && roles[index] === "error" && !isRecord && !/^(?:Caused by|E )/.test(line)) break;
      if (!isDetail && role === "plain" && (groupOf[at]?.length ?? 0) > 8) break;
      this.addOnce(at);
      left--;
    }
    this.#addFrames(frames);
  }

  /** Python prints the error under its trace, and not above it. */
  #framesAbove(index: number): number[] {
    const { lines } = this.#log;
    const frames: number[] = [];
    let at = index - 1;
    for (; index - at < BLOCK_SCAN_LINES && lines[at]?.startsWith("  "); at--)
      if (lines[at]?.startsWith('  File "')) frames.push(at);
    if (!lines[at]?.startsWith("Traceback")) return [];
    if (matches("record", lines[at - 1] ?? "")) this.add(at - 1);
    return frames.reverse();
  }

  #addFrames(frames: readonly number[]): void {
    const { lines, roles } = this.#log;
    const seen = new Set<string>();
    const own = frames.filter((at) => {
      const line = lines[at] as string;
      return (at === frames[0] || !matches("library", line)) && !seen.has(line) && seen.add(line);
    });
    const ends = own.length > OWN_FRAMES ? [...own.slice(0, OWN_FRAMES / 2), ...own.slice(-OWN_FRAMES / 2)] : own;
    for (const at of ends) {
      if (at === ends.at(-1) && !matches("library", lines[at] as string)) this.add(at);
      else this.addOnce(at);
      if (this.kept.has(at) && lines[at]?.includes('File "') && roles[at + 1] !== "frame") this.add(at + 1);
    }
  }
}
