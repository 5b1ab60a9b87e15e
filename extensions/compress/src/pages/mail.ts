import { withGaps } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";

const TRANSPORT_HEADER =
  /^(?:Received(?:-SPF)?|DKIM-Signature|ARC-[\w-]+|X-[\w-]+|Authentication-Results|Return-Path|Delivered-To|References|In-Reply-To|MIME-Version|List-[\w-]+|Content-Transfer-Encoding|Thread-[\w-]+):/i;
const ENCODED = /^[A-Za-z0-9+/]{60,}={0,2}$/;
const LEGAL =
  /intended (?:solely |only )?for the (?:use of the )?(?:addressee|individual|named|recipient)|received this (?:e-?mail|message) in error|to unsubscribe/i;
const OWN_HEADER = /^(?:From|To|Cc|Subject|Date|Sent):/;
const REPEAT_CHARS = 25;

/** Keeps what each message says once. Quoted replies, repeated signatures, transport headers and attachments fold. */
export async function compressMail(job: Job, text: string): Promise<string> {
  const lines = text.split("\n");
  const bare = lines.map((line) => line.replace(/^[>\s]+/, "").trimEnd());
  const written = new Set(bare.filter((_, at) => !lines[at]?.startsWith(">")));
  const asked = new Set((await mostRelevant(job, bare, 8)).flatMap((at) => [at - 1, at, at + 1]));
  const seen = new Set<string>();
  let inHeader = false;
  const kept = lines.map((line, at) => {
    const content = bare[at] as string;
    inHeader = TRANSPORT_HEADER.test(line) || (inHeader && /^[ \t]+\S/.test(line));
    if (job.mustKeep(line) || OWN_HEADER.test(line)) return true;
    if (inHeader || ENCODED.test(content)) return false;
    const isQuote = line.startsWith(">");
    if (isQuote && (written.has(content) || !asked.has(at))) return false;
    if (content.length < 600 && LEGAL.test(content) && !asked.has(at)) return false;
    const isRepeat = content.length >= REPEAT_CHARS && seen.has(content);
    seen.add(content);
    return !isRepeat;
  });
  return withGaps(
    job,
    lines,
    (at) => kept[at] === true,
    (line) => line,
  );
}
