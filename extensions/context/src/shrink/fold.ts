// A read arrives without the lines that an earlier read still shows.
import { clipLine, estimateTokens, RETRIEVE_TOOL, redactSource } from "../../../../core/lib/index.ts";
import { type Cx, canRetrieve, type Scope, sharedMap, type ToolCall, type ToolResult } from "../../../../core/sdk.ts";
import { pathOf } from "../history/calls.ts";
import { actionsOf, type Entry } from "../history/entries.ts";
import { wordsOf } from "../history/messages.ts";
import type { Session } from "../history/session.ts";
import { activeSession } from "../history/store.ts";
import { markerFor } from "./prune.ts";

/** A shorter run saves too little to be worth looking back for. */
const SHORTEST_RUN = { lines: 8, chars: 600 };
/** Lines at each end of a run that stay, to show where it belongs. */
const ANCHOR_LINES = 1;
const MAX_LINES = 4000;
export const FOLD =
  /\[Lines unchanged since your earlier read of this file, above: \d+\. <<ccr:([0-9a-f]{16}) \d+_rows_offloaded>>\]/g;

interface Attempt {
  /** The reads of the running attempt, which the engine is not given. */
  reads: { path: string; text: string }[];
  /** The next read of these files arrives whole: the model has asked twice, or an edit of its failed. */
  wanted: Set<string>;
}

const attempts = sharedMap<Attempt>("context.reads", 64);

/** Without a view of the conversation there is nothing to point back to. */
export function beginReads(cx: Cx, sessionKey: string, seesHistory: boolean): void {
  if (seesHistory) cx.state(attempts).set(sessionKey, { reads: [], wanted: new Set() });
  else cx.state(attempts).delete(sessionKey);
}

export function wantWhole(cx: Cx, { scope, changes }: ToolCall): void {
  for (const { path } of changes) cx.state(attempts).get(scope.sessionKey)?.wanted.add(path);
}

/** As it stands inside a script's answer. */
const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

/** How many of the lines from `from` on a source holds in a row. */
function runIn(source: string, lines: readonly string[], from: number, spell: (text: string) => string): number {
  const opening = spell(`\n${lines.slice(from, from + SHORTEST_RUN.lines).join("\n")}`);
  let [at, end] = [source.indexOf(opening), from + SHORTEST_RUN.lines];
  if (at < 0) return 0;
  for (at += opening.length; end < lines.length && source.startsWith(spell(`\n${lines[end]}`), at); end++)
    at += spell(`\n${lines[end]}`).length;
  return end - from;
}

/** The text with a pointer in place of each run that a source holds, and those runs. */
export function fold(text: string, sources: readonly string[]): { text: string; runs: string[] } {
  const lines = text.split("\n");
  if (lines.length > MAX_LINES || sources.length === 0) return { text, runs: [] };
  const [kept, runs]: [string[], string[]] = [[], []];
  const searched = sources.map((source) => ({
    source: `\n${source}`,
    spell: source.includes("\n") ? String : escaped,
  }));
  for (let at = 0; at < lines.length; ) {
    const fits = at + SHORTEST_RUN.lines <= lines.length;
    const length = fits ? Math.max(...searched.map(({ source, spell }) => runIn(source, lines, at, spell))) : 0;
    const run = lines.slice(at + ANCHOR_LINES, at + Math.max(ANCHOR_LINES, length - ANCHOR_LINES)).join("\n");
    kept.push(lines[at] as string);
    if (run.length < SHORTEST_RUN.chars) at++;
    else {
      kept.push(
        `[Lines unchanged since your earlier read of this file, above: ${length - 2 * ANCHOR_LINES}. ${markerFor(run)}]`,
      );
      runs.push(run);
      at += length - ANCHOR_LINES;
    }
  }
  return { text: kept.join("\n"), runs };
}

/** The file whose text a result is: that of a read, or of a script that did nothing else. */
function fileOf(cx: Cx<"host">, { call, nested, isError }: ToolResult): string | undefined {
  const [only, another] = call.kind === "script" ? nested : [call];
  return only?.kind === "read" && !another && !isError
    ? cx.host.tools.describe(only.tool, only.params).paths[0]
    : undefined;
}

function shownOf(cx: Cx<"host">, { entries }: Session, path: string): string[] {
  return entries
    .flatMap((entry) => actionsOf(entry, cx.host.tools))
    .filter(({ entry, at, call }) => call.kind === "read" && pathOf(call) === path && entry.stubs?.[at] === undefined)
    .map(({ entry, at }) => entry.unfolded?.[at] ?? wordsOf(entry.messages[at] ?? { role: "" }));
}

export async function foldResult(
  cx: Cx<"archive" | "host" | "usage">,
  result: ToolResult,
): Promise<{ texts: string[] } | undefined> {
  const { scope, tool } = result.call;
  const [session, attempt, path] = [
    activeSession(cx, scope.sessionKey),
    cx.state(attempts).get(scope.sessionKey),
    fileOf(cx, result),
  ];
  if (!session || !attempt || !path || !canRetrieve(scope) || attempt.wanted.delete(path)) return undefined;
  // The host may take earlier turns away.
  if (cx.host.slots.historyLimit(scope.sessionKey)) return undefined;
  const recent = attempt.reads.flatMap((read) => (read.path === path ? read.text : []));
  const folded = result.texts.map((text) => fold(text, [...shownOf(cx, session, path), ...recent]));
  const runs = folded.flatMap((each) => each.runs);
  if (runs.length === 0) return undefined;
  await cx.archive.putAll(
    scope,
    runs.map((text) => ({ text, label: clipLine(`read: ${path}`, 100), kind: "page" })),
  );
  const texts = folded.map(({ text }) => text);
  const [tokensBefore = 0, tokensAfter = 0] = [result.texts, texts].map((each) => estimateTokens(each.join("\n")));
  cx.usage.recordSaving(scope, { cause: "history", tool, kind: "page", tokensBefore, tokensAfter });
  if (runs.some((run) => !recent.some((text) => text.includes(run)))) session.signed = true;
  if (tokensAfter < tokensBefore / 4) attempt.wanted.add(path);
  return { texts };
}

export function noteDelivered(cx: Cx<"host">, result: ToolResult): void {
  const path = fileOf(cx, result);
  if (path)
    cx.state(attempts)
      .get(result.call.scope.sessionKey)
      ?.reads.push(...result.texts.map((text) => ({ path, text })));
}

/** Before a step, which may take away what a read points back to: the entries with their reads in full. */
export async function unfolded(cx: Cx<"archive" | "host">, scope: Scope, entries: readonly Entry[]): Promise<Entry[]> {
  const unfold = async (entry: Entry): Promise<Entry> => {
    const whole: Record<number, string> = {};
    for (const [at, message] of entry.messages.entries()) {
      if (message.role !== "toolResult" || (entry.stubs?.[at] ?? entry.unfolded?.[at]) !== undefined) continue;
      const text = wordsOf(message);
      for (const [pointer, hash = ""] of text.matchAll(FOLD)) {
        const found = await cx.archive.get(scope, hash);
        // The host masks what it stores, and has not seen these lines.
        const lines =
          found.state === "found" ? redactSource(found.text) : `[Lines left out: ${RETRIEVE_TOOL} no longer has them.]`;
        whole[at] = (whole[at] ?? text).replace(pointer, () =>
          text.includes(`\n${pointer}`) ? lines : escaped(lines),
        );
      }
    }
    return Object.keys(whole).length > 0 ? { ...entry, unfolded: { ...entry.unfolded, ...whole } } : entry;
  };
  return Promise.all(entries.map(unfold));
}
