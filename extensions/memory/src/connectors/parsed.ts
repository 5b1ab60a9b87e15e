import { stripVTControlCharacters } from "node:util";
import type { Draft } from "../store/items.ts";

export const MAX_LINE_CHARS = 200_000;

export interface BadLine {
  /** From 1. */
  line: number;
  message: string;
}

/** What a connector read. A bad line never stops the lines after it. */
export interface Parsed {
  drafts: Draft[];
  problems: BadLine[];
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
