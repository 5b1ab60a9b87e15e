import { budgetOf, gap, indexBy, shorten } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";
import { clustersOf, oddMembers, templateOf } from "../logs/templates.ts";

const NUMBERED = /^((?:[A-Za-z]:)?[^\s:][^:]{0,250}):(\d+:.*)$/s;
const UNNUMBERED = /^((?:[A-Za-z]:)?[^\s:]{0,250}(?:\.[A-Za-z]\w{0,9}|\/\w+)):(.*)$/s;
const UNDER_HEADING = /^\d+[:-]/;
const DIAGNOSTIC = /^\S+:\d+(?::\d+)?:? (?:- )?(?:fatal )?(?:error|warning|note|[A-Z]{1,4}\d{3,4})\b/;
const NAMED_FILES = 40;

/** One match with its context lines, which stay or go together. */
interface Hit {
  file: string;
  /** Without the file's name. */
  lines: string[];
  match: string;
}

function splitMatch(line: string): [string, string] | undefined {
  const [, file, rest] = NUMBERED.exec(line) ?? UNNUMBERED.exec(line) ?? [];
  // A time of day is not a file and a line, and neither is a context line that happens to hold one.
  const isPath =
    file &&
    (/^\S*[/\\]|\.[A-Za-z]\w*$/.test(file) || /^[A-Za-z]\w+$/.test(file)) &&
    !/\.\w+-\d+-|\d\d$| .* .* .* /.test(file);
  return isPath ? [file, rest ?? ""] : undefined;
}

export function isHitList(lines: readonly string[], sample: readonly string[]): boolean {
  const count = (test: (line: string) => unknown): number => sample.filter(test).length;
  if (count((line) => DIAGNOSTIC.test(line)) > sample.length * 0.1) return false;
  const matches = count((line) => !/^\S+::/.test(line) && splitMatch(line));
  const context = count((line) => line === "--" || /^\S+-\d+-/.test(line));
  if (matches >= sample.length * 0.05 && matches + context >= sample.length * 0.85) return true;
  const headed = count((line) => UNDER_HEADING.test(line) && !/^\d+[:-]\d\d[:-]\d\d/.test(line));
  return /^\S+\.\w+$/.test(lines[0] ?? "") && /^\d+[:-]/.test(lines[1] ?? "") && headed >= sample.length * 0.45;
}

function parseHits(text: string): { hits: Hit[]; notes: string[] } {
  const lines = text.split("\n");
  const hasContext = lines.includes("--");
  const isHeaded = !splitMatch(lines[0] ?? "") && /^\d+[:-]/.test(lines[1] ?? "") && !lines[0]?.match(/-\d+-/);
  const hits: Hit[] = [];
  const notes: string[] = [];
  let heading = "";
  let block: string[] = [];
  const close = (): void => {
    const found = isHeaded ? undefined : block.map(splitMatch).find(Boolean);
    const file = isHeaded ? heading : found?.[0];
    if (file && block.length > 0) {
      const own = block.map((line) => (!isHeaded && line.startsWith(file) ? line.slice(file.length + 1) : line));
      hits.push({ file, lines: own, match: found?.[1] ?? block.find((line) => /^\d+:/.test(line)) ?? "" });
    } else for (const line of block) notes.push(line);
    block = [];
  };
  for (const line of lines) {
    const isHeading = isHeaded && line !== "--" && !UNDER_HEADING.test(line);
    if (line === "--" || line === "" || isHeading) close();
    else block.push(line);
    if (isHeading) heading = line;
    if (!hasContext) close();
  }
  close();
  return { hits, notes };
}

/** Groups hits by file. Keeps those that the query asks for, those unlike the rest, and one of each repeated kind. */
export async function compressHits(job: Job, text: string): Promise<string> {
  const { hits, notes } = parseHits(text);
  if (notes.length > hits.length) return text;
  const texts = hits.map(({ file, lines }) => `${file} ${lines.join("\n")}`);
  const templates = hits.map(({ match }) => templateOf(match.replace(/^\d+:/, "")));
  const clusters = clustersOf(
    indexBy(hits.length, (at) => templates[at]),
    0.5,
  ).sort((a, b) => a.members.length - b.members.length);
  const asked = await mostRelevant(job, texts, 16);
  const kept = new Set([...asked, ...[...texts.keys()].filter((at) => job.mustKeep(texts[at] as string))]);
  // Without a question to go by, any hit may be the wanted one.
  let left = budgetOf(job, text.length, asked.length > 0 ? { least: 600 } : { least: 6000, most: 6000 });
  const distinct = [...indexBy(hits.length, (at) => hits[at]?.match.replace(/^\d+:\s*/, "")).values()].sort(
    (a, b) => a.length - b.length,
  );
  const examples = [
    ...clusters.map(({ members }) => members[0] as number),
    ...clusters.flatMap((cluster) => oddMembers(cluster, (at) => templates[at] as string)),
    ...(asked.length > 0 && job.bias <= 1 ? [] : distinct.map((members) => members[0] as number)),
  ];
  for (const at of examples) {
    if (left <= 0 || kept.has(at)) continue;
    kept.add(at);
    left -= Math.min(600, (texts[at] as string).length);
  }

  const files = indexBy(hits.length, (at) => hits[at]?.file);
  const out = [`[${hits.length} hits in ${files.size} files]`];
  const unshown: string[] = [];
  let unshownHits = 0;
  for (const [file, members] of files) {
    if (!members.some((at) => kept.has(at))) {
      unshown.push(members.length > 1 ? `${file} (${members.length})` : file);
      unshownHits += members.length;
      continue;
    }
    const lines: string[] = [];
    let skipped = 0;
    for (const at of members) {
      if (kept.has(at)) {
        if (skipped > 0) lines.push(gap(job, skipped, "hit"));
        for (const line of hits[at]?.lines ?? []) lines.push(shorten(job, line, 400));
      }
      skipped = kept.has(at) ? 0 : skipped + 1;
    }
    if (skipped > 0) lines.push(gap(job, skipped, "hit"));
    out.push(lines.length === 1 ? `${file}:${lines[0]}` : `${file}\n${lines.join("\n")}`);
  }
  if (unshown.length > 0) {
    const named = unshown.slice(0, Math.ceil((asked.length > 0 ? 5 : NAMED_FILES) * job.bias));
    out.push(
      `${gap(job, unshownHits, "hit")} in ${unshown.length} more files: ${named.join(", ")}${named.length < unshown.length ? ", …" : ""}`,
    );
  }
  const rest = notes.length > 12 ? [...notes.slice(0, 6), gap(job, notes.length - 12), ...notes.slice(-6)] : notes;
  return [...out, ...rest.map((line) => shorten(job, line))].join("\n");
}
