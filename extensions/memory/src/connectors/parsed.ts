import { stripVTControlCharacters } from "node:util";
import type { Draft } from "../store/items.ts";

export const MAX_LINE_CHARS = 200_000;
const MAX_RECORDS = 200_000;
const MAX_BAD_LINES = 10_000;

export interface BadLine {
  /** From 1. */
  line: number;
  message: string;
}

/** What a connector read. A bad line does not stop the lines after it. */
export interface Parsed {
  drafts: Draft[];
  problems: BadLine[];
}

export function addDraft({ drafts }: Parsed, draft: Draft): void {
  if (drafts.push(draft) > MAX_RECORDS) throw new Error(`it has more than ${MAX_RECORDS} records. Split it`);
}

/** `index` counts from 0. */
export function addProblem({ problems }: Pick<Parsed, "problems">, index: number, message: string): void {
  if (problems.push({ line: index + 1, message }) > MAX_BAD_LINES)
    throw new Error(
      `it has more than ${MAX_BAD_LINES} bad lines, such as line ${problems[0]?.line}: ${problems[0]?.message}`,
    );
}

/** The lines of a decoded file, less what editors and `cat` leave at their edges. */
export function linesOf(text: string): string[] {
  return stripVTControlCharacters(text)
    .split("\n")
    .map((line) =>
      line
        .replace(/^[\ufeff\u200b]+/, "")
        .replaceAll("\x1a", "")
        .trimEnd(),
    );
}
