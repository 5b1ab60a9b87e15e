import { withGaps } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";

const ACTIONABLE =
  /^\s*- '?(?:button|link|textbox|searchbox|checkbox|radio|combobox|listbox|option|menuitem\w*|tab|switch|slider|spinbutton|treeitem)\b|\[cursor=pointer\]/;
const WRAPPER =
  /^\s*- (?:generic|group|list|listitem|paragraph|img|separator|rowgroup|none|presentation)(?: \[[^\]]*\])*:?$/;
const ADDRESS = /^\s*- \/url:/;

/** Keeps every ref that can be acted on, and the page's text. Wrappers, link addresses and other refs are folded. */
export async function compressSnapshot(job: Job, text: string): Promise<string> {
  const all = text.split("\n");
  const asked = new Set((await mostRelevant(job, all, 10)).flatMap((at) => [at, at + 1]));
  const isLayout = (line: string): boolean => !ACTIONABLE.test(line) && (WRAPPER.test(line) || ADDRESS.test(line));
  const lines = all.filter(
    (line, at) => !isLayout(line) || (asked.has(at) && ADDRESS.test(line)) || job.mustKeep(line),
  );
  job.dropped += all.length - lines.length;
  const show = (line: string): string => {
    const content = line.trimStart();
    const indent = " ".repeat(Math.min(4, (line.length - content.length) >> 2));
    const isNamedRole = !/^- (?:generic|img)\b/.test(content);
    if (!ACTIONABLE.test(line)) return indent + content.replace(/ \[ref=\w+\]/, "");
    return indent + (isNamedRole ? content.replace(" [cursor=pointer]", "") : content);
  };
  const note = `[${all.length - lines.length} wrapper and address lines are folded throughout]`;
  return `${note}\n${withGaps(job, lines, () => true, show)}`;
}
