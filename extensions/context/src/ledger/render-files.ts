import { clipLine } from "../../../../core/lib/index.ts";
import type { FileRecord, Ledger } from "./ledger.ts";
import { namesIn, slashedWords } from "./names.ts";
import { baseName, costOf, fitting, quoted, section } from "./text.ts";

const SMALLEST_EXCERPT_TOKENS = 40;
/** Excerpts are ranked by age, in entries. These count as that much younger. */
const HEAD_START = { edited: 20, reread: 20, perDoubling: 15 };

/** A file that is edited again and again is likely to be edited next. */
const heatOf = ({ edits }: FileRecord): number => HEAD_START.perDoubling * Math.log2(1 + edits);

/** Files that had to be read again come first, then the latest. */
export function recentFiles(ledger: Ledger, keep: readonly string[], count: number): FileRecord[] {
  const files = ledger.files.filter((file) => file.excerpts.length > 0);
  files.sort((a, b) => b.at + heatOf(b) - a.at - heatOf(a));
  const kept = files.filter((file) => keep.includes(file.path));
  return count === 0 ? [] : [...new Set([...kept, ...files.slice(0, count)])];
}

/** The lines of these files that are no longer in view: what was edited first, then what was read. */
export function renderExcerpts(
  files: readonly FileRecord[],
  keep: readonly string[],
  inView: string,
  tokens: number,
): string {
  const visible = new Set(inView.split("\n").map((line) => line.trim()));
  const urgency = (file: FileRecord, { kind, at }: FileRecord["excerpts"][number]): number =>
    at +
    heatOf(file) +
    (kind === "edited" ? HEAD_START.edited : 0) +
    (keep.includes(file.path) ? HEAD_START.reread : 0);
  const candidates = files
    .flatMap((file) => file.excerpts.map((excerpt) => ({ file, excerpt, urgency: urgency(file, excerpt) })))
    .sort((a, b) => b.urgency - a.urgency);
  const blocks = new Map<FileRecord, string[]>();
  let left = tokens;
  for (const { file, excerpt } of candidates) {
    if (left < SMALLEST_EXCERPT_TOKENS) break;
    const lines = excerpt.text.split("\n").filter((line) => line.trim());
    const isNew = (line: string): boolean => line.trim().length > 8 && !visible.has(line.trim());
    const span = lines.slice(lines.findIndex(isNew), lines.findLastIndex(isNew) + 1);
    const heading = `${clipLine(file.path, 200)}, as ${excerpt.kind}:`;
    const room = Math.min(left, tokens / 2) - costOf(heading);
    const shown = fitting(span.map(quoted), room);
    if (shown.length === 0) continue;
    for (const line of span.slice(0, shown.length)) visible.add(line.trim());
    const block = [`|| ${heading}`, ...shown, ...(shown.length < span.length ? ["| …"] : [])].join("\n");
    blocks.set(file, [...(blocks.get(file) ?? []), block]);
    left -= costOf(block);
  }
  return section("Lines of recent files (parts, without blank lines)", [...blocks.values()].flat());
}

export function renderFileList(ledger: Ledger, tokens: number): string {
  const newest = ledger.files.toReversed();
  const lines = newest.map(({ state, path }) => quoted(`${state} ${clipLine(path, 200)}`));
  return section("Files, latest first", fitting(lines, tokens));
}

/** The likeliest names and paths that appear nowhere else in view, under the file that each was last seen in. */
export function renderNames(ledger: Ledger, inView: string, tokens: number): string {
  const visible = namesIn(inView, Infinity);
  const pathsInView = slashedWords(inView);
  const listedEndings = new Set<string>();
  const groups = new Map<string, string[]>();
  let left = tokens;
  for (const [name, { path }] of ledger.names) {
    const ending = /[\\/]/.test(name) && name.split("/").slice(-2).join("/");
    if (ending ? listedEndings.has(ending) || pathsInView.includes(ending) : visible.has(name)) continue;
    if (ending) listedEndings.add(ending);
    const group = ending ? "paths" : path ? `in ${baseName(path).slice(-60)}` : "elsewhere";
    const names = groups.get(group) ?? [];
    left -= costOf(name) - 1 + (names.length > 0 ? 0 : costOf(group) + 2);
    if (left < 0) break;
    names.push(name);
    groups.set(group, names);
  }
  const lines = [...groups].map(([group, names]) => quoted(`${group}: ${names.join(" ")}`));
  return section("Other names seen", lines);
}
