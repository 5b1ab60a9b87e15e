import { clipLine } from "../../../../core/lib/index.ts";
import { GAP, keepLines } from "./excerpts.ts";
import type { FileState } from "./file-states.ts";
import type { Ledger } from "./ledger.ts";
import { isName, longWordsIn, slashedWords } from "./names.ts";
import { costOf, fitting, quoted, section } from "./text.ts";

const SMALLEST_EXCERPT_TOKENS = 40;
/** Excerpts are ranked by age, in entries. A file that was read again, one with twice the edits, and an excerpt
 * of half the length count as that much younger: a short one was sought out, and costs little. */
const HEAD_START = { reread: 20, perDoubling: 5, perHalving: 25 };
/** So many lines in a row that are in view elsewhere become a gap. */
const REPEATED_LINES = 3;
const SHORT_CHARS = 500;
const IN_HAND_ENTRIES = 10;

/** A file that is edited again and again is likely to be edited next. */
const heatOf = ({ record }: FileState): number => HEAD_START.perDoubling * Math.log2(1 + (record?.edits ?? 0));

/** Files that had to be read again come first, then the latest. */
export function recentFiles(all: readonly FileState[], keep: readonly string[], count: number): FileState[] {
  const rank = (file: FileState): number => (file.record?.at ?? 0) + heatOf(file);
  const files = all.filter((file) => file.excerpts.length > 0).sort((a, b) => rank(b) - rank(a));
  const kept = files.filter((file) => keep.includes(file.path));
  return count === 0 ? [] : [...new Set([...kept, ...files.slice(0, count)])];
}

function unseenLines(text: string, visible: ReadonlySet<string>): string[] {
  const lines = text.split("\n");
  const isTelling = lines.map((line) => line.trim().length > 8);
  const isNew = lines.map((line, at) => isTelling[at] && !visible.has(line.trim()));
  const isNear = (at: number): boolean => {
    const [before, after] = [isNew.lastIndexOf(true, at), isNew.indexOf(true, at)];
    if (before < 0 || after < 0) return false;
    let between = 0;
    for (let i = before + 1; i < after && between < REPEATED_LINES; i++) if (isTelling[i]) between++;
    return between < REPEATED_LINES;
  };
  return keepLines(text, (_, at) => isNew[at] || isNear(at))
    .split("\n")
    .filter(Boolean);
}

/** The lines of these files that are no longer in view, the likeliest to be edited next first. */
export function renderExcerpts(
  files: readonly FileState[],
  keep: readonly string[],
  inView: string,
  tokens: number,
): string {
  const visible = new Set(inView.split("\n").map((line) => line.trim()));
  const now = Math.max(...files.map(({ record }) => record?.at ?? 0));
  const urgency = (file: FileState, { kind, at, text }: FileState["excerpts"][number]): number => {
    // What was just read is what the work in hand is about.
    const isInHand = kind === "read" && now - at < IN_HAND_ENTRIES;
    const halvings = isInHand ? 0 : Math.log2(Math.max(1, text.length / SHORT_CHARS));
    return at + heatOf(file) - HEAD_START.perHalving * halvings + (keep.includes(file.path) ? HEAD_START.reread : 0);
  };
  const candidates = files
    .flatMap((file) => file.excerpts.map((excerpt) => ({ file, excerpt, urgency: urgency(file, excerpt) })))
    .sort((a, b) => b.urgency - a.urgency);
  const blocks = new Map<FileState, string[]>();
  let left = tokens;
  for (const { file, excerpt } of candidates) {
    if (left < SMALLEST_EXCERPT_TOKENS) break;
    const span = unseenLines(excerpt.text, visible);
    const name = blocks.has(file) ? "the same file" : clipLine(file.path, 200);
    const heading = `|| ${name}, as ${excerpt.kind}${excerpt.since ? ` (${excerpt.since})` : ""}:`;
    const shown = fitting(span.map(quoted), Math.min(left, tokens / 2) - costOf(heading));
    if (shown.every((line) => line === quoted(GAP))) continue;
    for (const line of span.slice(0, shown.length)) visible.add(line.trim());
    const block = [heading, ...shown, ...(shown.length < span.length ? [quoted(GAP)] : [])].join("\n");
    blocks.set(file, [...(blocks.get(file) ?? []), block]);
    left -= costOf(block);
  }
  return section("Lines of recent files (parts, without blank lines)", [...blocks.values()].flat());
}

/** Changes come first, and the list says when it is not all of them. */
export function renderFileList(files: readonly FileState[], tokens: number): string {
  const isChange = ({ state, doubt }: FileState): boolean => state !== "read" || !!doubt;
  const newest = files.toReversed();
  const line = ({ state, path, doubt }: FileState): string =>
    quoted(`${state} ${clipLine(path, 200)}${doubt ? ` (then ran: ${doubt})` : ""}`);
  const changes = newest.filter(isChange).map(line);
  const lines = fitting([...changes, ...newest.filter((file) => !isChange(file)).map(line)], tokens);
  const rest = changes.length - lines.length;
  return section("Files, against when this conversation met them", [
    ...lines,
    ...(rest > 0 ? [quoted(`and ${rest} more changes`)] : []),
  ]);
}

/** The likeliest names and paths that appear nowhere else in view. */
export function renderNames(ledger: Ledger, inView: string, tokens: number): string {
  const visible = longWordsIn(inView);
  const pathsInView = slashedWords(inView);
  const names: string[] = [];
  let left = tokens;
  for (const [name] of ledger.names) {
    const isPath = /[\\/]/.test(name);
    if (
      isPath
        ? pathsInView.includes(name) || names.some((each) => each.endsWith(name))
        : visible.has(name) || !isName(name)
    )
      continue;
    left -= costOf(name) - 1;
    if (left < 0) break;
    names.push(name);
  }
  return section("Other names seen", names.length > 0 ? [quoted(names.join(" "))] : []);
}
