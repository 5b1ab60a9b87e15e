import { budgetOf, gap, indexBy, isShort, shorten, sizeOf, withGaps } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";
import { type Change, type Commit, editOf, type FileDiff, parseDiff, renamesOf } from "./parse.ts";

const GENERATED =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|[\w.-]+\.lockb?)$|\.(?:min\.(?:js|css)|map|snap|pb\.go|generated\.\w+|g\.dart)$|_pb2\.py$|(?:^|\/)(?:dist|vendor|node_modules|__generated__)\//;
const PACKAGE =
  /^[+-]\s*(?:"(?:.*node_modules\/)([^"]+)": \{|name = "([^"]+)"|['"]?(@?[\w./-]+)@[\d^~].*:$|([\w./-]+) v\d)/;
const LONG_CHANGE_LINES = 16;
/** A history up to this long was asked for commit by commit. A longer one is searched. */
const FEW_COMMITS = 30;

interface Choice {
  kept: Set<number>;
  /** The note under a change that stands for others, by its last line. */
  repeats: Map<number, string>;
  /** Distinct edits that are not shown in full. */
  unseen: number;
  /** Whether commits that the query does not ask for shrink to their subjects. */
  isHistory: boolean;
  /** Lines that the query asks for. */
  asked: number[];
}

function isGenerated(lines: readonly string[], file: FileDiff): boolean {
  const top = lines.slice(file.start, Math.min(file.end, file.start + 10)).join("\n");
  return GENERATED.test(file.path) || /@generated|DO NOT EDIT/.test(top);
}

async function choose(job: Job, lines: readonly string[], commits: readonly Commit[]): Promise<Choice> {
  const kept = new Set<number>();
  const repeats = new Map<number, string>();
  const changes = commits.flatMap(({ files }) =>
    files.flatMap((file) => (isGenerated(lines, file) ? [] : file.changes)),
  );
  const keep = ({ start, end, hunk }: Change, context: number): number => {
    kept.add(hunk);
    for (let at = start - context; at < end + context; at++)
      if ((at >= start && at < end) || lines[at]?.startsWith(" ")) kept.add(at);
    return sizeOf(lines.slice(start, end).map((line) => line.slice(0, 500)));
  };
  const groups = [...indexBy(changes.length, (at) => editOf(lines, changes[at] as Change)).values()];
  const distinct = groups.flatMap((group) =>
    (group.length >= 3 * job.bias ? group.slice(0, 1) : group).map((at) => ({
      change: changes[at] as Change,
      times: group.length,
    })),
  );

  const searched = lines.map((line) => (/^(?:index |--- |\+\+\+ |@@|diff )/.test(line) ? "" : line));
  for (const file of commits.flatMap(({ files }) => files))
    if (isGenerated(lines, file)) searched.fill("", file.start, file.end);
  for (const group of groups.filter(({ length }) => length >= 3))
    for (const { start, end } of group.slice(1).map((at) => changes[at] as Change)) searched.fill("", start, end);
  const asked = await mostRelevant(
    job,
    searched.map((line) => (/^ (?! {3}\S)/.test(line) && !line.includes(" | ") ? "" : line)),
    10,
  );
  for (const at of [...asked, ...[...lines.keys()].filter((each) => job.mustKeep(lines[each] as string))]) {
    kept.add(at);
    const change = changes.find(({ start, end }) => at >= start && at < end);
    if (change) keep({ ...change, start: Math.max(change.start, at - 2), end: Math.min(change.end, at + 3) }, 0);
  }

  const mayStay = isShort(job, sizeOf(lines)) || (asked.length === 0 && sizeOf(lines) <= job.room);
  const isHistory = commits.length > FEW_COMMITS * job.bias && !mayStay;
  const titles = sizeOf(commits.flatMap(({ files }) => files.map(({ path }) => `${path} (+1 -1)`)));
  let forEdits = isHistory ? (asked.length > 0 ? 1000 : 4000) * job.bias : Math.max(job.room / 2, job.room - titles);
  let unseen = 0;
  const length = ({ change }: { change: Change }): number => change.end - change.start;
  for (const { change, times } of distinct.toSorted((a, b) => length(a) - length(b))) {
    const isLong = change.end - change.start > LONG_CHANGE_LINES;
    const fits = isLong ? !isHistory && sizeOf(lines.slice(change.start, change.end)) <= forEdits : forEdits > 0;
    if (!fits) unseen++;
    if (fits) forEdits -= keep(change, Math.round(job.bias)) + 100;
    else if (!isHistory && forEdits > 0) {
      forEdits -= keep({ ...change, end: change.start + 3 }, 0);
      for (let at = change.start; at < change.end && forEdits > 0; at++) {
        if (!/^[+-] {0,4}(?:export|def|class|func|fn|pub|public|function|interface)\b/.test(lines[at] as string))
          continue;
        forEdits -= keep({ ...change, start: at, end: at + 1 }, 0) * 3;
      }
    }
    if (times < Math.max(2, 3 * job.bias) || !fits) continue;
    const renames = renamesOf(lines, change);
    repeats.set(change.end - 1, `[this edit ×${times}${renames ? ` (${renames})` : ""}; the others are folded]`);
  }
  // What is no part of a hunk was printed by something else.
  for (const file of commits.flatMap(({ files }) => files))
    for (let at = file.changes[0]?.hunk ?? file.end; at < file.end; at++)
      if (/^[^ +@\\-]/.test(lines[at] as string)) kept.add(at);
  return { kept, repeats, asked, unseen, isHistory };
}

function showFile(job: Job, lines: readonly string[], file: FileDiff, { kept, repeats }: Choice): string {
  const notes = [`+${file.added} -${file.removed}`, ...file.notes];
  const body = file.changes[0]?.hunk ?? file.end;
  const own = lines.slice(body, file.end);
  if (isGenerated(lines, file)) {
    const names = [...new Set(own.flatMap((line) => PACKAGE.exec(line.slice(0, 300))?.slice(1).find(Boolean) ?? []))];
    notes.push(
      `generated${names.length > 0 ? `: ${names.slice(0, 20).join(" ")}${names.length > 20 ? " …" : ""}` : ""}`,
    );
  }
  const title = `${file.path} (${notes.join(", ")})`;
  if (!own.some((_, at) => kept.has(body + at))) {
    job.dropped += own.length;
    return own.length > 0 ? `${title} […]` : title;
  }
  const show = (line: string, at: number): string => {
    const note = repeats.get(body + at);
    return shorten(job, line, 1000) + (note ? `\n${note}` : "");
  };
  return `${title}\n${withGaps(job, own, (at) => kept.has(body + at), show)}`;
}

/** Names every file, shows each distinct edit once, and folds context, lock files and generated files. */
export async function compressDiff(job: Job, text: string): Promise<string> {
  const lines = text.split("\n");
  const commits = parseDiff(lines);
  if (!commits.some(({ start, files }) => files.length > 0 || lines[start]?.startsWith("commit "))) return text;
  const choice = await choose(job, lines, commits);
  const { isHistory } = choice;
  const out = choice.unseen > 0 ? [`[${choice.unseen} of the folded edits are unlike any shown, and did not fit]`] : [];
  let forSubjects = budgetOf(job, text.length, choice.asked.length > 0 ? { least: 600 } : { least: 6000, most: 8000 });
  let skipped = 0;
  for (const [index, { start, end, files }] of commits.entries()) {
    const head = lines.slice(start, files[0]?.start ?? end);
    const isWanted =
      !isHistory ||
      index === 0 ||
      head.some((_, at) => choice.kept.has(start + at)) ||
      choice.asked.some((at) => at >= start && at < end);
    if (!isWanted && files.length === 0 && forSubjects <= 0) {
      skipped++;
      continue;
    }
    if (skipped > 0) out.push(gap(job, skipped, "commit"));
    skipped = 0;
    if (!isHistory) out.push(head.filter((line) => line.trim()).join("\n"));
    else if (isWanted)
      out.push(withGaps(job, head, (at) => at < 20 * job.bias || at >= head.length - 2 || choice.kept.has(start + at)));
    else {
      const subject = `${head[0]?.slice(0, 19)} ${shorten(job, head.find((line) => line.startsWith("    "))?.trim() ?? "")} […]`;
      job.dropped += head.length;
      forSubjects -= subject.length;
      out.push(subject);
    }
    for (const file of files) out.push(showFile(job, lines, file, choice));
  }
  if (skipped > 0) out.push(gap(job, skipped, "commit"));
  return out.filter(Boolean).join("\n");
}
