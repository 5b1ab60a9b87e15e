import { clipLine, redactSecrets, safeCut } from "../../../../core/lib/index.ts";
import { MIRROR_MARK } from "../graph/mirror.ts";
import { addDraft, addProblem, linesOf, type Parsed } from "./parsed.ts";

const PIECE_CHARS = 2000;
const HEADING_CHARS = 200;
const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;
const BULLET = /^(?:[-*+•]|\d{1,9}[.)])\s+/;
const RULE = /^[-*_=|:\s]{3,}$/;

/** Each paragraph, list item, table row and code block is an observation on the heading above it. */
export function parseMarkdown(text: string, name: string): Parsed {
  const parsed: Parsed = { drafts: [], problems: [] };
  // Before it is cut into pieces, because a private key is known only as a whole.
  const lines = linesOf(redactSecrets(text));
  const first = lines.findIndex(Boolean);
  if (lines[first] === MIRROR_MARK) return parsed;
  const day = Date.parse(/^\d{4}-\d\d-\d\d/.exec(name)?.[0] ?? "");
  let [subject, block, fence, inItem] = [name, [] as string[], "", false];

  const close = (): void => {
    const body = fence ? block.join("\n").trim() : block.join(" ").replace(/\s+/g, " ").trim();
    for (let start = 0, end = 0; start < body.length; start = end) {
      end = safeCut(body, start + PIECE_CHARS);
      const space = body.slice(start, end).lastIndexOf(" ");
      if (end < body.length && space > PIECE_CHARS / 2) end = start + space + 1;
      const piece = body.slice(start, end).trim();
      if (piece)
        addDraft(parsed, { kind: "observation", subject, text: piece, at: Number.isNaN(day) ? undefined : day });
    }
    [block, inItem] = [[], false];
  };
  const head = (title: string): void => {
    subject = clipLine(title, HEADING_CHARS).replace(/ #+$/, "") || name;
  };

  const hasFrontMatter = lines[first] === "---" && /^[\w-]+:/.test(lines[first + 1] ?? "");
  const start = hasFrontMatter ? lines.indexOf("---", first + 1) + 1 : 0;
  for (const [i, raw] of lines.entries()) {
    const line = raw.trim();
    if (i < start) continue;
    if (line.includes("\0")) {
      addProblem(parsed, i, "binary data, not text");
    } else if (fence) {
      if (!line.startsWith(fence)) block.push(raw);
      else {
        close();
        fence = "";
      }
    } else if (FENCE.test(line)) {
      close();
      fence = FENCE.exec(line)?.[0] ?? "";
    } else if (/^#{1,6}(?:\s|$)/.test(line)) {
      close();
      head(line.replace(/^#+/, ""));
    } else if (block.length === 1 && !inItem && /^(?:={2,}|-{2,})$/.test(line)) {
      head(block.pop() ?? "");
    } else if (line === "" || RULE.test(line) || (line.startsWith("<!--") && line.endsWith("-->"))) {
      close();
    } else {
      if (BULLET.test(line) || line.startsWith("|")) {
        close();
        inItem = true;
      }
      block.push(line.replace(BULLET, "").replace(/^>\s?/, ""));
    }
  }
  close();
  return parsed;
}
