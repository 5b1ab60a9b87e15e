import type { Kind } from "../engine/types.ts";
import { isLogLine } from "../logs/roles.ts";
import { parseJson } from "../rows/json-tree.ts";
import { isCompound } from "./commands.ts";
import { DIFF_START, detect, writtenKind } from "./detect.ts";

export interface Section {
  kind: Kind;
  text: string;
}

const LARGE_JSON_CHARS = 1500;
const LEAST_WRITTEN_LINES = 12;
const MAX_BLOCKS = 50;
/** The host's fence around untrusted content, which must come through whole. */
const FENCE = /^<<<(?:END_)?EXTERNAL_UNTRUSTED_CONTENT\b/;
const SEPARATOR = /^(?:-{3,5}|={3,5}|(?:-{3}|={2,3}>?) [^=]{1,80} <?(?:-{3}|={2,3}))$/;
const IN_DIFF =
  /^(?:$|[ +\\@-]|diff |index |(?:new|old|deleted) |(?:dis)?similarity |rename |copy |Binary |Only in |commit |Index: |={20}|[A-Z]\w+: )/;

/** Plain and context `diff`, which pass as they are. */
const PLAIN_HUNK = /^\d+(?:,\d+)?[acd]\d+(?:,\d+)?\n[<>]|^\*{15}.*\n\*{3} \d/;
const IN_PLAIN_DIFF = /^(?:[<>!+\\ -](?: |$)|---|\*{3}|\d+(?:,\d+)?[acd]\d|diff |Only in )/;

/** Where a block that starts at `at` ends, for the kinds that announce themselves. */
function blockAt(lines: readonly string[], at: number, compound: boolean): { end: number; kind: Kind } | undefined {
  const line = lines[at] as string;
  if (FENCE.test(line)) {
    const header = lines.slice(at, at + 6).indexOf("---");
    return { end: at + 1 + (line.includes("END_") ? 0 : Math.max(0, header)), kind: "text" };
  }
  if (compound && SEPARATOR.test(line)) return { end: at + 1, kind: "text" };
  let end = at + 1;
  if (/^[\d*]/.test(line) && PLAIN_HUNK.test(`${line}\n${lines[end]}`)) {
    while (IN_PLAIN_DIFF.test(lines[end] ?? "")) end++;
    return { end, kind: "code" };
  }
  if (DIFF_START.test(line)) {
    while (end < lines.length && IN_DIFF.test(lines[end] as string)) end++;
    return { end, kind: "git_diff" };
  }
  if (line === "{" || line === "[") {
    while (/^\s/.test(lines[end] ?? "")) end++;
    end++;
  } else if (!/^[[{]/.test(line) || line.length < LARGE_JSON_CHARS) return undefined;
  else if (lines[at - 1]?.startsWith("{") || lines[at + 1]?.startsWith("{")) return undefined;
  const text = lines.slice(at, end).join("\n");
  return text.length >= LARGE_JSON_CHARS && parseJson(text) ? { end, kind: "json_array" } : undefined;
}

/** Takes source and prose out of a log, as in `cat a.ts; npm test`, and a log out of those. */
function splitWritten(lines: readonly string[], failed: boolean): Section[] {
  const sections: Section[] = [];
  let rest = 0;
  const closeAt = (end: number): void => {
    const text = lines.slice(rest, end).join("\n");
    if (end > rest) sections.push({ kind: detect(text, failed), text });
  };
  for (let start = 0, at = 0; at <= lines.length; at++) {
    if (at < lines.length && !isLogLine(lines[at] as string)) continue;
    const run = at - start >= LEAST_WRITTEN_LINES && at - start < lines.length ? lines.slice(start, at) : undefined;
    const kind = run && writtenKind(run);
    if (run && kind) {
      closeAt(start);
      sections.push({ kind, text: run.join("\n") });
      rest = at;
    }
    start = at + 1;
  }
  closeAt(lines.length);
  return sections;
}

/** Splits output into stretches of one kind each. Joined by line ends, they give the text back. */
export function sectionsOf(text: string, command = "", failed = false): Section[] {
  if (/^\s*[[{]/.test(text) && parseJson(text)) return [{ kind: "json_array", text }];
  const whole = detect(text, failed);
  const compound = isCompound(command);
  const isFenced = text.includes("EXTERNAL_UNTRUSTED_CONTENT");
  const isClosed =
    ["html", "mail", "json_lines"].includes(whole) || /^#{1,3} |^```/m.test(whole === "text" ? text : "");
  if (!compound && !isFenced && isClosed) return [{ kind: whole, text }];

  const lines = text.split("\n");
  const sections: Section[] = [];
  let rest = 0;
  const closeAt = (end: number): void => {
    if (end === rest) return;
    const part = lines.slice(rest, end);
    const joined = part.join("\n");
    const kind = part.length === lines.length ? whole : detect(joined, failed);
    const mayMix = (compound || command === "") && (kind === "build_log" || (compound && kind === "code"));
    for (const section of mayMix ? splitWritten(part, failed) : [{ kind, text: joined }]) sections.push(section);
  };
  for (let at = 0; at < lines.length; at++) {
    const block =
      sections.length < MAX_BLOCKS || FENCE.test(lines[at] as string) ? blockAt(lines, at, compound) : undefined;
    if (!block) continue;
    closeAt(at);
    sections.push({ kind: block.kind, text: lines.slice(at, block.end).join("\n") });
    rest = block.end;
    at = rest - 1;
  }
  closeAt(lines.length);
  return sections;
}
