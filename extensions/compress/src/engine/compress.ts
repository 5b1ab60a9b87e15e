import { estimateTokens, formatMarker, hashOf, redactSource, safeCut } from "../../../../core/lib/index.ts";
import { asksForContext, printsVerbatim } from "../detect/commands.ts";
import { type Section, sectionsOf } from "../detect/sections.ts";
import { compressDiff } from "../diffs/diff.ts";
import { compressLog } from "../logs/log.ts";
import { compressHtml } from "../pages/html.ts";
import { compressMail } from "../pages/mail.ts";
import { compressSnapshot } from "../pages/snapshot.ts";
import { compressJson, compressJsonLines } from "../rows/json.ts";
import { compressCsv, compressTable } from "../rows/tables.ts";
import { compressHits } from "../search/hits.ts";
import { compressListing } from "../search/listing.ts";
import { isShort } from "./gaps.ts";
import { clean, isBinary, tighten } from "./lossless.ts";
import { lastUpdates } from "./progress.ts";
import { lexicalScorer, queryInCommand } from "./relevance.ts";
import { asRepeat } from "./repeat.ts";
import type { Compressed, CompressOptions, Job, Kind, PlanOptions } from "./types.ts";

const MIN_CHARS = 2000;
export const MAX_INPUT_CHARS = 64 * 2 ** 20;
/** One repeated command costs more than many small savings. */
const LEAST_SAVING = 0.15;
const LEAST_SECTION_CHARS = 600;
/** Below this, JSON from which nothing is dropped also keeps its layout. */
const LAYOUT_CHARS = 16_000;
const MAX_NESTING = 2;
const ROOM_CHARS = 32_000;
/** Kinds that are shortened by choosing among their entries. */
const SAMPLED = new Set<Kind>(["json_array", "json_lines", "csv", "table", "search_results", "listing"]);

const COMPRESSORS: Partial<Record<Kind, (job: Job, text: string) => Promise<string>>> = {
  json_array: compressJson,
  json_lines: compressJsonLines,
  csv: compressCsv,
  table: compressTable,
  build_log: compressLog,
  git_diff: compressDiff,
  search_results: compressHits,
  listing: compressListing,
  html: compressHtml,
  snapshot: compressSnapshot,
  mail: compressMail,
};

export function unchanged(content: string, kind: Compressed["kind"]): Compressed {
  return { compressed: content, savings: 0, markers: [], kind };
}

function jobFor(options: PlanOptions, kind: Kind, depth: number): Job {
  const { scorer = lexicalScorer, constraints = [], keepPatterns = [], observer } = options;
  const query = `${options.query ?? ""} ${queryInCommand(options.command ?? "")}`.trim();
  const patterns = keepPatterns.map((source) => new RegExp(source));
  const bias = (options.bias ?? 1) * (options.biasByKind?.[kind] ?? 1);
  const job: Job = {
    query,
    bias,
    room: Math.min(ROOM_CHARS * bias, (options.maxChars ?? Infinity) * 0.85),
    dropped: 0,
    relevance: async (texts) => (query ? scorer.score(query, texts) : []),
    mustKeep: (text) => patterns.some((each) => each.test(text)) || constraints.some((each) => each.mustKeep(text)),
    emit: (event) => observer?.onEvent(event),
    async inner(text) {
      if (depth >= MAX_NESTING) return text;
      const inner = await compressSections(sectionsOf(lastUpdates(clean(text)).text), options, depth + 1);
      job.dropped += inner.dropped;
      return inner.dropped > 0 ? inner.text : text;
    },
  };
  return job;
}

async function compressSections(
  sections: readonly Section[],
  options: PlanOptions,
  depth = 0,
): Promise<{ text: string; dropped: number }> {
  const parts: string[] = [];
  let dropped = 0;
  for (const { kind, text } of sections) {
    const job = jobFor(options, kind, depth);
    job.emit({ type: "detected", kind, chars: text.length });
    const lines = kind.startsWith("json") ? undefined : text.split("\n", 1000).length;
    const staysWhole = text.length < LEAST_SECTION_CHARS || (SAMPLED.has(kind) && isShort(job, text.length, lines));
    const shorter = staysWhole ? undefined : await COMPRESSORS[kind]?.(job, text);
    const isBetter = shorter !== undefined && shorter.length < text.length;
    parts.push(isBetter ? shorter : text);
    if (isBetter) dropped += job.dropped;
  }
  return { text: parts.join("\n"), dropped };
}

/** JSON is rows whatever it is called, as with search results from an API, and only JSON can be read as JSON. */
function declared(text: string, kind: Kind): Section[] {
  const detected = COMPRESSORS[kind] ? sectionsOf(text) : [];
  const isJson = detected.length === 1 && detected[0]?.kind.startsWith("json");
  return isJson || kind.startsWith("json") ? detected : [{ kind, text }];
}

function cutMiddle(text: string, maxChars: number): { text: string; dropped: number } {
  const atLine = (at: number): number => {
    const lineStart = text.lastIndexOf("\n", at) + 1;
    return at - lineStart < 200 ? lineStart : safeCut(text, at);
  };
  const room = Math.max(0, maxChars - 400);
  const [from, to] = [atLine(Math.floor(room * 0.6)), atLine(text.length - Math.floor(room * 0.4))];
  const dropped = Math.max(1, text.slice(from, to).split("\n").length - 1);
  return { text: `${text.slice(0, from)}[… ${dropped} lines, ${to - from} chars]\n${text.slice(to)}`, dropped };
}

async function shrink(content: string, options: PlanOptions): Promise<Compressed> {
  const { contentType, command = "", lossless, minChars = MIN_CHARS, maxChars = Infinity, inView = [] } = options;
  if (content.length < minChars) return unchanged(content, "small");
  if (content.length > MAX_INPUT_CHARS) return unchanged(content, "text");
  if (isBinary(content)) return unchanged(content, "binary");
  const fits = content.length <= maxChars;
  const given = contentType ?? (printsVerbatim(command) ? "code" : undefined);
  if (fits && given && !COMPRESSORS[given]) return unchanged(content, given);

  const plain = clean(content);
  const updated = lossless ? { text: plain, dropped: 0 } : lastUpdates(plain);
  const shown = redactSource(updated.text);
  let sections = given ? declared(shown, given) : sectionsOf(shown, command, Boolean(options.exitCode));
  if (!given && asksForContext(command) && sections.some(({ kind }) => kind !== "search_results"))
    sections = [{ kind: "text", text: shown }];
  const main = sections.find(({ text }) => text.length >= shown.length * 0.7);
  let kind: Compressed["kind"] = main?.kind ?? "mixed";
  const isVerbatim = sections.every(
    (each) => !COMPRESSORS[each.kind] || (sections.length > 1 && each.text.length < LEAST_SECTION_CHARS),
  );
  if (isVerbatim && updated.dropped === 0 && (fits || lossless)) return unchanged(content, kind);

  let view = lossless ? { text: tighten(shown), dropped: 0 } : await compressSections(sections, options);
  view.dropped += updated.dropped;
  const isOnlyLaidOut = !lossless && view.dropped === 0 && fits && content.length < LAYOUT_CHARS;
  if (isOnlyLaidOut && kind === "json_array") view.text = content;
  if (!lossless && view.text.length > maxChars) {
    const cut = cutMiddle(view.text, maxChars);
    view = { text: cut.text, dropped: view.dropped + cut.dropped };
  }
  const repeat = lossless || isVerbatim ? undefined : asRepeat(view.text, inView);
  if (repeat) {
    view = { text: repeat, dropped: shown.split("\n").length };
    kind = "repeat";
  }

  // Whatever was laid out anew gets a marker too, so that the exact original can always be had.
  const needsMarker = !lossless && (view.dropped > 0 || view.text !== plain);
  const markers = needsMarker && (view.dropped > 0 || kind !== "json_array") ? [hashOf(content)] : [];
  const compressed = [view.text, ...markers.map((hash) => formatMarker(hash, view.dropped))].join("\n");
  const savings = 1 - estimateTokens(compressed) / estimateTokens(content);
  const isWorthIt = compressed.length < content.length && savings >= (fits ? LEAST_SAVING : 0);
  return isWorthIt ? { compressed, savings, markers, kind } : unchanged(content, kind);
}

/**
 * Works out the shorter text and stores nothing. Show it to nobody until the original is stored under `markers[0]`.
 * Never throws: after a fault, which the observer hears of, the content comes back unchanged.
 */
export async function plan(content: string, options: PlanOptions = {}): Promise<Compressed> {
  try {
    return await shrink(content, options);
  } catch (error) {
    options.observer?.onEvent({ type: "fault", error });
    return unchanged(content, "text");
  }
}

/** Shortens a tool's output. The original is stored before anything is dropped, and the result never grows. */
export async function compress(content: string, { store, ...options }: CompressOptions = {}): Promise<Compressed> {
  let result = await plan(content, { ...options, lossless: options.lossless || !store });
  try {
    for (const hash of result.markers) await store?.({ hash, text: content, kind: result.kind });
  } catch (error) {
    options.observer?.onEvent({ type: "fault", error });
    result = unchanged(content, result.kind);
  }
  options.observer?.onEvent({ type: "done", result });
  return result;
}
