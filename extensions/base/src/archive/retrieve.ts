import { stripVTControlCharacters } from "node:util";
import {
  estimateTokens,
  HASH_LENGTH,
  RETRIEVE_TOOL,
  redactInSlices,
  safeCut,
  UsageError,
} from "../../../../core/lib/index.ts";
import type { Cx, Holder, HostTools, Lookup, Scope, ToolAnswer } from "../../../../core/sdk.ts";
import { type Hit, searchLines } from "./search.ts";

/** Under the host's smallest cap on a result, 16,000 characters. */
const PAGE_CHARS = 12_000;
const DEFAULT_MATCHES = 20;

export interface RetrieveArgs {
  hash?: string;
  query?: string;
  offset?: number;
  limit?: number;
}

/** Finds an original, or throws a message that says why it cannot be had. Models often pass the whole marker. */
export async function findOriginal(
  cx: Cx<"archive">,
  scope: Scope,
  given: string,
): Promise<Extract<Lookup, { state: "found" }>> {
  const hash = /[0-9a-f]{16,}/.exec(given.toLowerCase())?.[0].slice(0, HASH_LENGTH);
  if (!hash)
    throw new UsageError(
      `"${given.slice(0, 80)}" is not a hash: give the ${HASH_LENGTH} hex digits from a <<ccr:HASH …>> marker.`,
    );
  const found = await cx.archive.get(scope, hash);
  if (found.state === "found") return found;
  if (found.state === "unknown") throw new Error(`Nothing is archived under ${hash} for this session.`);
  const when = new Date(found.at).toISOString();
  throw new Error(
    `${hash} was evicted at ${when} by the archive's size cap, capacity or TTL. Produce the output again if it is needed.`,
  );
}

/** The most that one answer may hold, of text like `sample`. The host cuts a longer one, and a small window cannot carry it. */
function pageChars({ resultCapChars }: HostTools, { local, windowTokens = 200_000 }: Scope, sample?: string): number {
  if (local) return Number.POSITIVE_INFINITY;
  const cap = resultCapChars(windowTokens);
  const plain = windowTokens < 100_000 ? Math.min(PAGE_CHARS, windowTokens / 4) : (cap * 15) / 16;
  return Math.floor((plain * resultCapChars(windowTokens, sample)) / cap);
}

/** An original as offsets count it. Colour codes cost a model tokens, and could hide a secret from the redaction. */
function readable({ local }: Scope, text: string): Promise<string> {
  return redactInSlices(local || !text.includes("\x1b") ? text : stripVTControlCharacters(text));
}

function page(
  tools: HostTools,
  scope: Scope,
  text: string,
  { offset = 0, limit = PAGE_CHARS }: RetrieveArgs,
): ToolAnswer {
  if (offset > text.length)
    throw new Error(`offset ${offset} is past the end: the original has ${text.length} characters.`);
  let chars = Math.min(limit, pageChars(tools, scope));
  // A shorter page may be denser in wide characters, so each is measured again.
  const fitting = (): number => pageChars(tools, scope, text.slice(offset, offset + chars));
  while (fitting() < chars) chars = fitting();
  const cut = safeCut(text, offset + chars);
  const end = cut > offset ? cut : offset + 2;
  const content = text.slice(offset, end);
  if (end >= text.length) return { text: content, details: { content, totalChars: text.length } };
  const footer = `[characters ${offset}–${end} of ${text.length}; continue with offset ${end}, or search with query]`;
  return { text: `${content}\n${footer}`, details: { content, nextOffset: end, totalChars: text.length } };
}

async function search(
  cx: Cx<"archive" | "host">,
  scope: Scope,
  { hash, query = "", offset = 0, limit = DEFAULT_MATCHES }: RetrieveArgs,
  original?: { text: string; holder: Holder },
): Promise<ToolAnswer> {
  const hits: (Hit & { holder: Holder })[] = [];
  const scan = async ({ text, holder }: { text: string; holder: Holder }): Promise<void> => {
    for (const hit of searchLines(await readable(scope, text), query)) hits.push({ ...hit, holder });
  };
  if (original) await scan(original);
  for (const each of hash ? [] : new Set((await cx.archive.list(scope)).map((holder) => holder.hash))) {
    const found = await cx.archive.get(scope, each);
    if (found.state === "found") await scan(found);
    // A long session's archive takes a while, and the gateway must go on meanwhile.
    await new Promise(setImmediate);
  }
  hits.sort((a, b) => b.score - a.score);

  const lines: string[] = [];
  let shown = 0;
  let room = pageChars(cx.host.tools, scope);
  for (const hit of hits.slice(offset, offset + limit)) {
    const heading =
      hash || (shown > 0 && hits[offset + shown - 1]?.holder === hit.holder)
        ? ""
        : `${hit.holder.hash} (${hit.holder.label})\n`;
    const line = `${heading}line ${hit.line}, offset ${hit.offset}: ${hit.text}`;
    room -= line.length + 1;
    if (room < 0 && shown > 0) break;
    lines.push(line);
    shown++;
  }
  const content = lines.join("\n");
  const nextOffset = offset + shown < hits.length ? offset + shown : undefined;
  if (offset > 0 && offset >= hits.length)
    throw new Error(`offset ${offset} is past the end: there are ${hits.length} matching lines.`);
  const summary = `[${shown} of ${hits.length} matching lines, best first${nextOffset ? `; continue with offset ${nextOffset}` : ""}]`;
  const text =
    hits.length === 0
      ? `No line matches in ${hash ? "this original" : "what this session archived"}.`
      : `${content}\n${summary}`;
  return { text, details: { content, nextOffset, matches: hits.length } };
}

export async function retrieve(
  cx: Cx<"archive" | "host" | "usage">,
  scope: Scope,
  args: RetrieveArgs,
): Promise<ToolAnswer> {
  if (!args.hash && !args.query?.trim()) throw new Error("Give a hash from a <<ccr:HASH …>> marker, a query, or both.");
  const found = args.hash ? await findOriginal(cx, scope, args.hash) : undefined;
  const answer =
    found && !args.query?.trim()
      ? page(cx.host.tools, scope, await readable(scope, found.text), args)
      : await search(cx, scope, args, found);
  if (!scope.local) {
    const cost = { tokensBefore: 0, tokensAfter: estimateTokens(answer.text) };
    cx.usage.recordSaving(scope, { cause: "retrieval", tool: RETRIEVE_TOOL, kind: found?.holder.kind, ...cost });
  }
  return answer;
}
