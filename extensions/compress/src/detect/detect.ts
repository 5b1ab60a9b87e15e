import type { Kind } from "../engine/types.ts";
import { isLogLine } from "../logs/roles.ts";
import { templateOf } from "../logs/templates.ts";
import { delimiterOf, isTable } from "../rows/tables.ts";
import { isHitList } from "../search/hits.ts";

const SAMPLE_LINES = 240;
const SAMPLE_CHARS = 300;

const CODE =
  /[;{}([]$|\),?$|^\s*(?:\/\/|\/\*|\*[ /]|\*$|# ?(?:include|define|if|else|endif|pragma)|#!|# |-- |"""|@\w|<\/?[\w?!]|(?:import|from|export|const|let|var|def|class|func|fn|pub|use|package|return|if|elif|else|for|while|try|except|with|raise|end|fi|done|then|do|case|esac|local|function|public|private|protected|static|module|require|SELECT|INSERT|CREATE|FROM|WHERE|RUN|COPY)\b(?!-)|[\w.[\]"'$-]+ ?[:+]?= ?\S)/;
const SOURCE_SHAPE =
  /[;{}]$|^\s*(?:\/\/|\/\*|#include|#define|(?:import|from|def|class|func|fn|return|if|for|end|fi)\b)|^\s*[\w.]+ :?= /;
const SETTING = /^\s*(?:- )?[\w"'@./$-][^\s:]*:(?: |$)|^\s*- \S|^\[[\w. "-]+\]+$/;
const MARKDOWN = /^(?:#{1,6} \S|```|\s*[-*] (?:\*\*|\[|`)|\|[ :]?-{3})/;
const PATH = /^(?:[\w.@~$+/\\:-]|[^\0-\x7f])(?:[^\s]| (?=\S*[./\\]))*$/;
/** A name and one value, as package managers list them. */
const PAIR = /^[\w@][\w.+@:/-]*(?:==|\s{2,}|\t)[\w.+~:!-]+$/;
export const DIFF_START = /^(?:diff --(?:git|cc) |diff -\w+ \S+ \S|commit [0-9a-f]{7,64}\b|Index: \S)/;

/** Non-blank lines from all over a text, cut short so that no pattern can take long. */
function sampleOf(lines: readonly string[]): string[] {
  const filled = lines.filter((line) => line.trim());
  const step = Math.max(1, filled.length / SAMPLE_LINES);
  return Array.from({ length: Math.min(filled.length, SAMPLE_LINES) }, (_, at) => {
    const line = (filled[Math.floor(at * step)] as string).trimEnd();
    return line.length > SAMPLE_CHARS ? line.slice(0, SAMPLE_CHARS - 20) + line.slice(-20) : line;
  });
}

function shareOf(sample: readonly string[], test: RegExp | ((line: string) => boolean)): number {
  return sample.filter((line) => (test instanceof RegExp ? test.test(line) : test(line))).length / (sample.length || 1);
}

function isSentence(line: string): boolean {
  const plain = line.match(/(?:^| )[\p{L}'’]{2,}[,.;:!?]?(?= |$)/gu)?.length ?? 0;
  return (plain >= 7 && plain >= line.trim().split(/\s+/).length * 0.75) || /[^\0-\x7f]{8}[，。、]/.test(line);
}

/** `code` or `text` for lines that somebody wrote, which must not be sampled. */
export function writtenKind(lines: readonly string[]): Kind | undefined {
  const sample = sampleOf(lines);
  if (shareOf(sample, CODE) >= 0.4 && shareOf(sample, SOURCE_SHAPE) >= 0.15) return "code";
  const isVaried = (): boolean => new Set(sample.map(templateOf)).size > sample.length * 0.5;
  const isProse = shareOf(sample, isSentence) >= 0.5 && (shareOf(sample, /[.!?。]["”)]?$/) >= 0.15 || isVaried());
  return isProse || shareOf(sample, MARKDOWN) >= 0.1 ? "text" : undefined;
}

function isJsonLine(line: string): boolean {
  return /^\{\s*"/.test(line) && line.endsWith("}");
}

function isMail(start: string): boolean {
  const headers = new Set(start.match(/^(?:From|To|Subject|Date|Sent|发件人|收件人|主题)(?=[:：])/gm));
  return headers.size >= 3 || (/^On .{10,200}wrote:$/m.test(start) && /^>/m.test(start));
}

/** The kind of a stretch of output that is not one JSON document. In doubt it is `text`, which passes unchanged. */
export function detect(text: string, failed = false): Kind {
  const start = text.slice(0, 4000).trimStart();
  if (/^(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)?<(?:!doctype html|html|head|body)\b/i.test(start)) return "html";
  if (/^HTTP\/\d/.test(start) && /<(?:!doctype html|html)\b/i.test(start)) return "html";
  if (DIFF_START.test(start) || /^--- \S.*\n\+\+\+ \S.*\n@@ /.test(start)) return "git_diff";

  const lines = text.split("\n");
  const sample = sampleOf(lines);
  if (sample.length === 0) return "text";
  if (shareOf(sample, isJsonLine) >= 0.5) return "json_lines";
  if (/^(?:\[\s*[{["\d]|\{\s*")/.test(start) && !isLogLine(sample[0] ?? "") && !/^\[[\d .:/-]+\]/.test(start)) {
    // JSON that is broken or cut short: sampling its lines would mix up its records.
    if (sample.length < 3 || shareOf(sample, /^\s*["{}[\]]/) > 0.8) return "text";
  }
  if (shareOf(sample, /^\s*- \w+/) >= 0.6 && shareOf(sample, /\[ref=\w+\]/) >= 0.1) return "snapshot";
  if (isHitList(lines, sample)) return "search_results";
  const logShare = shareOf(sample, isLogLine);
  // CI logs put the job and the step in front of each line, with tabs.
  if (shareOf(sample, /\t\W?\d{4}-\d\d-\d\dT[\d:.]+Z /) >= 0.8) return "build_log";
  if (delimiterOf(lines)) return "csv";
  const written = logShare < 0.25 ? writtenKind(lines) : undefined;
  if (written !== "code" && logShare < 0.25 && isMail(start)) return "mail";
  if (written && !(failed && logShare >= 0.04)) return written;
  const isCounts = sample.length >= 15 && shareOf(sample, /^\s*[\d.]+[KMG]? +\S+$/) >= 0.9;
  const isPairs = sample.length >= 50 && shareOf(sample, PAIR) >= 0.95;
  if (logShare < 0.5 && (isCounts || isPairs || isTable(sample))) return "table";
  if (logShare >= 0.08 || (failed && logShare > 0) || shareOf(sample, /^[ │|]*(?:[├└]─|[+`|\\]-)/) >= 0.6)
    return "build_log";
  // `copied a/b.txt` reports on a file, and is not its name.
  const isReport = shareOf(sample, /^[^\s/\\]+ /) >= 0.5;
  if (
    !isReport &&
    shareOf(sample, PATH) >= 0.9 &&
    shareOf(sample, /\w[./\\]\w/) >= 0.4 &&
    shareOf(sample, /=|[,;]$/) < 0.1
  )
    return "listing";
  if (sample.length >= 100 && shareOf(sample, /^[\w.+@-]{1,50}$/) >= 0.95) return "listing";
  if (shareOf(sample, SETTING) >= 0.6 || shareOf(sample, CODE) >= 0.5) return "code";
  const openings = new Set(sample.map((line) => templateOf(line).split(" ", 1)[0]));
  return sample.length >= 25 && openings.size <= sample.length / 6 ? "build_log" : "text";
}
