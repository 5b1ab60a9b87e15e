import { clipLine, estimateTokens } from "../../../../core/lib/index.ts";

const SCANNED_CHARS = 20_000;
const SENTENCE_CHARS = 400;
const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;

/** The host wraps the ledger in a `summary` tag, which nothing inside may close. */
export const defused = (text: string): string => text.replace(/<(\/?\s*summary\s*)>/gi, "‹$1›");

/** Text from tools or the assistant. The bar on each line keeps it from posing as a heading or as the user. */
export function quoted(text: string): string {
  const lines = text.split(LINE_BREAK).filter((line) => line.trim());
  return lines.map((line) => `| ${line.trimEnd()}`).join("\n");
}

/** The user's words, with later lines indented so that none can start a section. */
export function indented(text: string): string {
  const lines = text.split(LINE_BREAK).filter((line) => line.trim());
  return lines.join("\n  ");
}

/** The sentences and lines of a text, in any script. A long text counts by its two ends. */
export function sentencesOf(text: string): string[] {
  const ends =
    text.length > SCANNED_CHARS ? `${text.slice(0, SCANNED_CHARS / 2)}\n${text.slice(-SCANNED_CHARS / 2)}` : text;
  return ends
    .split(/(?<=[.!?])\s+(?=\P{Ll})|(?<=[。！？])|[\r\n]+/u)
    .map((sentence) => clipLine(sentence, SENTENCE_CHARS))
    .filter(Boolean);
}

export const costOf = (line: string): number => estimateTokens(line) + 1;

/** The first of `lines` that fit in `tokens` together. */
export function fitting(lines: readonly string[], tokens: number): string[] {
  let left = tokens;
  const end = lines.findIndex((line) => {
    left -= costOf(line);
    return left < 0;
  });
  return lines.slice(0, end < 0 ? undefined : end);
}

export function section(heading: string, lines: readonly string[]): string {
  return lines.length > 0 ? `## ${heading}\n${lines.join("\n")}` : "";
}

export const baseName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
