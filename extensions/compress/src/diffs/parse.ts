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

/** What a change does, apart from where: the words that it takes out and puts in. */
export function editOf(lines: readonly string[], { start, end }: Change): string {
  const balance = new Map<string, number>();
  const order = { "+": [] as string[], "-": [] as string[] };
  for (const line of lines.slice(start, end)) {
    const sign = line.startsWith("-") ? "-" : "+";
    for (const word of line.slice(1, 2000).match(/\w+|\S/g) ?? []) {
      balance.set(word, (balance.get(word) ?? 0) + (sign === "+" ? 1 : -1));
      order[sign].push(word);
    }
  }
  const moved = [...balance].filter(([, count]) => count !== 0).map(([word, count]) => (count > 0 ? "+" : "-") + word);
  // The same words in another order are a real change; in the same order, only white space moved.
  const reordered = order["+"].join(" ") === order["-"].join(" ") ? "white space" : order["+"].join(" ");
  return moved.length > 0 ? moved.sort().join(" ") : reordered;
}
