import { sizeOf, withGaps } from "../engine/gaps.ts";
import type { Job } from "../engine/types.ts";

const TRANSPORT_HEADER =
  /^(?:Received(?:-SPF)?|DKIM-Signature|ARC-[\w-]+|X-[\w-]+|Authentication-Results|Return-Path|Delivered-To|References|In-Reply-To|MIME-Version|List-[\w-]+|Content-Transfer-Encoding|Thread-[\w-]+):/i;
const ENCODED = /^[A-Za-z0-9+/]{60,}={0,2}$/;
const HEADER = /^[A-Za-z][\w-]*:|^From \S/;
/** A shorter repeat, such as a status line, is what its own message says. */
const SIGNATURE_CHARS = 100;

/** The lines of transport headers. Headers start a message, name its sender, and end at a blank line. */
function transportLines(lines: readonly string[]): Set<number> {
  const found = new Set<number>();
  for (let start = 0; start < lines.length; start++) {
    if (!HEADER.test(lines[start] as string)) continue;
    let end = start;
    while (HEADER.test(lines[end] ?? "") || /^[ \t]+\S/.test(lines[end] ?? "")) end++;
    const block = lines.slice(start, end);
    const from = block.findIndex((line) => /^From:/i.test(line));
    // With no blank line above them, the lines before the sender may end the message before.
    const first = lines[start - 1]?.trim() ? from : 0;
    let isTransport = false;
    if (from >= 0 && !lines[end]?.trim())
      for (const [at, line] of block.entries()) {
        if (!/^\s/.test(line)) isTransport = TRANSPORT_HEADER.test(line);
        if (isTransport && at >= first) found.add(start + at);
      }
    start = end;
  }
  return found;
}

/** Keeps what each message says. Quotes of what is shown, repeated signatures, transport headers and attachments fold. */
export async function compressMail(job: Job, text: string): Promise<string> {
  const lines = text.split("\n");
  const bare = lines.map((line) => line.replace(/^[>\s]+/, "").trimEnd());
  const folded = transportLines(lines);
  const written = new Set(bare.filter((_, at) => !lines[at]?.startsWith(">") && !folded.has(at)));
  const seen = new Set<string>();
  let repeats: number[] = [];
  for (const [at, content] of [...bare, ""].entries()) {
    const isQuote = lines[at]?.startsWith(">");
    const isAttachment = ENCODED.test(content) && [bare[at - 1], bare[at + 1]].some((near) => ENCODED.test(near ?? ""));
    if (isAttachment || (isQuote && (written.has(content) || seen.has(content)))) folded.add(at);
    if (content && !isQuote && seen.has(content) && !HEADER.test(content)) repeats.push(at);
    else {
      if (sizeOf(repeats.map((each) => bare[each] as string)) >= SIGNATURE_CHARS)
        for (const each of repeats) folded.add(each);
      repeats = [];
    }
    if (!folded.has(at)) seen.add(content);
  }
  return withGaps(
    job,
    lines,
    (at) => !folded.has(at) || job.mustKeep(lines[at] as string),
    (line) => line,
  );
}
