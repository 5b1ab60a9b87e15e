/** Adjacent removed and added lines, as a range of line indexes. */
export interface Change {
  start: number;
  end: number;
  /** The line of its `@@` header. */
  hunk: number;
}

export interface FileDiff {
  path: string;
  start: number;
  end: number;
  /** `new`, `deleted`, `renamed from …`, `binary`, `mode …`. */
  notes: string[];
  changes: Change[];
  added: number;
  removed: number;
}

/** A commit, or the whole of a plain diff. Its own lines run from `start` to its first file. */
export interface Commit {
  start: number;
  end: number;
  files: FileDiff[];
}

function noteOf(line: string): string | undefined {
  if (line.startsWith("rename from ")) return `renamed from ${line.slice(12)}`;
  if (line.startsWith("copy from ")) return `copied from ${line.slice(10)}`;
  return /^(?:new(?= file)|deleted|new mode \d+|Binary)/.exec(line)?.[0].toLowerCase();
}

export function parseDiff(lines: readonly string[]): Commit[] {
  const commits: Commit[] = [];
  let file: FileDiff | undefined;
  let hunk = -1;
  /** Lines of the hunk still to come. Inside one, `--- x` is a removed line and not a header. */
  let pending = 0;
  for (const [at, line] of lines.entries()) {
    if (at === 0 || /^commit [0-9a-f]{7}/.test(line)) {
      commits.push({ start: at, end: at, files: [] });
      file = undefined;
      pending = 0;
    }
    const commit = commits.at(-1) as Commit;
    commit.end = at + 1;
    const isBare = pending <= 0 && line.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ") && (!file || hunk >= 0);
    if (isBare || /^(?:diff -|Index: |Only in )/.test(line)) {
      const named = isBare ? ((lines[at + 1] as string).split("\t")[0] as string) : line;
      const path = line.startsWith("Only")
        ? line
        : named.includes(" b/")
          ? named.slice(named.lastIndexOf(" b/") + 3)
          : named.slice(named.lastIndexOf(" ") + 1);
      file = { path, start: at, end: at, notes: [], changes: [], added: 0, removed: 0 };
      commit.files.push(file);
      [hunk, pending] = [-1, 0];
    }
    if (!file) continue;
    file.end = at + 1;
    if (line.startsWith("@@")) {
      const [, before = "1", after = "1"] = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))?/.exec(line) ?? [];
      [hunk, pending] = [at, Number(before) + Number(after)];
    } else if (hunk < 0) {
      const note = noteOf(line);
      if (note) file.notes.push(note);
    } else if (/^[+-]/.test(line) || (lines[hunk]?.startsWith("@@@") && /^ [+-]/.test(line))) {
      file[line.startsWith("-") ? "removed" : "added"]++;
      pending--;
      const last = file.changes.at(-1);
      if (last?.end === at) last.end++;
      else file.changes.push({ start: at, end: at + 1, hunk });
    } else if (!line.startsWith("\\")) pending -= 2;
  }
  return commits;
}

const TOKEN = /[\p{L}\p{N}_$]+|\s+|./gu;
/** A value means something else in each place where it is set. */
const NAME = /^(?!(?:true|false|null|nil|none|yes|no|on|off)$)[\p{L}_$]/iu;

/** The names that a change replaces, as `old → new`, when that is all that it does. */
export function renamesOf(lines: readonly string[], { start, end }: Change): string | undefined {
  const half = (end - start) / 2;
  const renames = new Map<string, string>();
  if (!Number.isInteger(half)) return undefined;
  for (let at = start; at < start + half; at++) {
    const [old = "", now = ""] = [lines[at], lines[at + half]];
    if (!old.startsWith("-") || !now.startsWith("+")) return undefined;
    const [before = [], after = []] = [old, now].map((line): string[] => line.slice(1).match(TOKEN) ?? []);
    if (before.length !== after.length) return undefined;
    for (const [place, word] of before.entries()) {
      const next = after[place] as string;
      if (word === next) continue;
      // Swapped arguments trade names, and do not replace them.
      const isRename =
        NAME.test(word) && NAME.test(next) && !before.includes(next) && (renames.get(word) ?? next) === next;
      if (!isRename) return undefined;
      renames.set(word, next);
    }
  }
  return (
    Array.from(renames, (pair) => pair.join(" → "))
      .sort()
      .join(", ") || undefined
  );
}

/** Two changes are the same edit when they make the same renames, or else are the same to the letter. */
export function editOf(lines: readonly string[], change: Change): string {
  return renamesOf(lines, change) ?? lines.slice(change.start, change.end).join("\n");
}
