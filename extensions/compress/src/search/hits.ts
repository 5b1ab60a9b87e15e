import { budgetOf, gap, indexBy, shorten } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";
import { alike } from "../logs/alike.ts";
import { compressLog } from "../logs/log.ts";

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
  // Context that no `--` sets apart cannot be told to its match.
  if (notes.length > hits.length || notes.some((line) => /^\S+-\d+-/.test(line))) return text;
  const texts = hits.map(({ file, lines }) => `${file} ${lines.join("\n")}`);
  const asked = await mostRelevant(job, texts, 16);
  const kept = new Set([...asked, ...[...texts.keys()].filter((at) => job.mustKeep(texts[at] as string))]);
  const spend = (room: number, wanted: Iterable<number>): void => {
    let left = room;
    for (const at of wanted) {
      if (left <= 0 || kept.has(at)) continue;
      kept.add(at);
      left -= (texts[at] as string).length;
    }
  };
  // Lines around a match were asked for.
  if (hits.some(({ lines }) => lines.length > 1)) spend(job.room, hits.keys());
  else {
    const groups = alike(hits.map(({ match }) => match.replace(/^\d+:/, ""))).sort((a, b) => a.length - b.length);
    spend(
      job.room / 2,
      groups.map(([first = 0]) => first),
    );
    // Without a question to go by, any hit may be the wanted one.
    spend(budgetOf(job, text.length, asked.length > 0 ? { least: 600 } : { least: 6000, most: 6000 }), groups.flat());
  }

  const files = indexBy(hits.length, (at) => hits[at]?.file);
  const matchesIn = (at: number): number =>
    Math.max(1, hits[at]?.lines.filter((line) => /^\d+:/.test(line)).length ?? 0);
  const total = (members: readonly number[]): number => members.reduce((sum, at) => sum + matchesIn(at), 0);
  const out = [`[${total([...hits.keys()])} hits in ${files.size} files]`];
  const unshown: string[] = [];
  let unshownHits = 0;
  for (const [file, members] of files) {
    if (!members.some((at) => kept.has(at))) {
      unshown.push(total(members) > 1 ? `${file} (${total(members)})` : file);
      unshownHits += total(members);
      continue;
    }
    const lines: string[] = [];
    let skipped = 0;
    for (const at of members) {
      if (kept.has(at)) {
        if (skipped > 0) lines.push(gap(job, skipped, "hit"));
        for (const line of hits[at]?.lines ?? []) lines.push(shorten(job, line));
      }
      skipped = kept.has(at) ? 0 : skipped + matchesIn(at);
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
  return [...out, ...(notes.length > 0 ? [await compressLog(job, notes.join("\n"))] : [])].join("\n");
}
