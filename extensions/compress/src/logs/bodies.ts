import { sizeOf } from "../engine/gaps.ts";
import { matches } from "./roles.ts";
import type { Survey } from "./survey.ts";
import { templateOf } from "./templates.ts";

const LEAST_LINES = 3;
const MOST_LINES = 200;
const LEAST_FOLDED_CHARS = 120;
/** The numbers beside quoted source, and addresses in memory, which differ between any two tests. */
const POSITION = /^[\s>]*\d+ ?\||(?<= at )0x[\da-f]+/g;

export interface Bodies {
  /** What to add to a failed test's title. */
  notes: Map<number, string>;
  /** Lines that say the same as their counterpart in an earlier failure. */
  repeated: Set<number>;
  /** The lines of those earlier failures, and the lines that differ from them. */
  needed: number[];
}

/** Finds failed tests whose report repeats an earlier one's, and the lines in which it does. */
export function repeatedBodies({ lines, roles }: Survey): Bodies {
  const bodies: Bodies = { notes: new Map(), repeated: new Set(), needed: [] };
  const firsts = new Map<string, { title: number; body: number[]; texts: string[]; number?: number }>();
  let numbered = 0;
  for (const [title, role] of roles.entries()) {
    if (role !== "failure") continue;
    const body: number[] = [];
    for (let at = title + 1; at < Math.min(lines.length, title + MOST_LINES); at++) {
      if (/failure|pass|verdict/.test(roles[at] as string) || /^={3}/.test(lines[at] as string)) break;
      if (roles[at] !== "blank") body.push(at);
    }
    if (body.length < LEAST_LINES) continue;
    const own = new Set(lines[title]?.match(/\p{L}[\p{L}\p{N}_]{2,}/gu));
    const texts = body.map((at) => (lines[at] as string).replace(POSITION, ""));
    const key = texts
      .slice(0, LEAST_LINES)
      .map((text) => templateOf(text).replace(/\p{L}+/gu, (word) => (own.has(word) ? "" : word)))
      .join("\n");
    const first = firsts.get(key);
    if (!first) {
      firsts.set(key, { title, body, texts });
      continue;
    }
    const same = new Set(body.filter((_, at) => texts[at] === first.texts[at]));
    if (sizeOf([...same].map((at) => lines[at] as string)) < LEAST_FOLDED_CHARS) continue;
    const isOwn = (at: number): boolean => roles[at] !== "frame" || !matches("library", lines[at] as string);
    if (!first.number) bodies.needed.push(...first.body.filter(isOwn));
    first.number ??= ++numbered;
    bodies.notes.set(first.title, `[report ${first.number}]`).set(title, `[folded lines as in report ${first.number}]`);
    for (const at of same) bodies.repeated.add(at);
    bodies.needed.push(...body.slice(0, first.body.length).filter((at) => !same.has(at) && isOwn(at)));
  }
  return bodies;
}
