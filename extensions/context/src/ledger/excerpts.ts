// Lines of files, exactly as they were read or written. An edit takes lines out of older excerpts, and never puts any in.
import { safeCut } from "../../../../core/lib/index.ts";
import type { FileChange } from "../../../../core/sdk.ts";
import type { Excerpt, FileRecord } from "./ledger.ts";

const EXCERPTS_PER_FILE = 40;
const EXCERPT_CHARS = 52_000;
/** Where lines are left out. */
export const GAP = "…";
/** What a tool or Chela put among a file's lines. */
const REMARK = /^\[(?:\d+ more lines?|Showing lines|Page ends|The rest names|Lines \d|Chela).*\]$/;
/** A shorter line, such as a closing brace, is in too many places to tell which is meant. */
const TELLING_CHARS = 8;

/** One gap for each run of lines that are not kept, and none at the ends. */
export function keepLines(text: string, keeps: (line: string, at: number) => boolean): string {
  const kept: string[] = [];
  text.split("\n").forEach((line, at) => {
    if (!line.trim()) return;
    if (line !== GAP && keeps(line, at)) kept.push(line);
    else if (kept.length > 0 && kept.at(-1) !== GAP) kept.push(GAP);
  });
  if (kept.at(-1) === GAP) kept.pop();
  return kept.join("\n");
}

export function addExcerpt(file: FileRecord, kind: Excerpt["kind"], whole: string, time: number): void {
  const end =
    whole.length <= EXCERPT_CHARS ? whole.length : Math.max(0, whole.lastIndexOf("\n", safeCut(whole, EXCERPT_CHARS)));
  const text = keepLines(whole.slice(0, end), (line) => kind === "edited" || !REMARK.test(line));
  if (!text) return;
  const others = file.excerpts.filter((excerpt) => excerpt.kind !== kind || !text.includes(excerpt.text));
  file.excerpts = [{ kind, text, at: file.at, time }, ...others].slice(0, EXCERPTS_PER_FILE);
}

export function dropEdited(file: FileRecord, { oldText, newText }: FileChange): void {
  const gone = keepLines(oldText ?? "", () => true);
  const staying = new Set(newText.split("\n"));
  const lines = gone.split("\n");
  const goneLines = new Set(lines.filter((line) => line.trim().length > TELLING_CHARS && !staying.has(line)));
  file.excerpts = file.excerpts.flatMap((excerpt) => {
    if (!gone) return [];
    const found = excerpt.text.indexOf(gone);
    if (found < 0 && !excerpt.text.split("\n").some((line) => goneLines.has(line))) return excerpt;
    const first = excerpt.text.slice(0, Math.max(0, found)).split("\n").length - 1;
    const isInside = (at: number): boolean => at >= first && at < first + lines.length;
    const text = keepLines(excerpt.text, (line, at) => (found < 0 ? !goneLines.has(line) : !isInside(at)));
    return text ? { ...excerpt, text } : [];
  });
}
