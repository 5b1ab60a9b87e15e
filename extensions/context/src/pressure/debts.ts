import type { HostTools } from "../../../../core/sdk.ts";
import { kindOf, pathOf } from "../history/calls.ts";
import { type Entry, nestedIn, type Output, outputsOf, startsTurn } from "../history/entries.ts";
import { type Call, hasFailed, imagesIn, wordsOf } from "../history/messages.ts";

export const LARGE_OUTPUT_CHARS = 4000;
/** Below this a stub is no shorter than the output. */
const SMALLEST_DEBT_CHARS = 220;

export type DebtKind = "staleRead" | "repeatedRead" | "largeOutput" | "search" | "command" | "web" | "other";

/** A tool output that is still in view and could leave it. */
export interface Debt extends Output {
  kind: DebtKind;
  text: string;
  /** Its entry's position in the history. */
  position: number;
}

export const isOutdated = ({ kind }: Debt): boolean => kind === "staleRead" || kind === "repeatedRead";

/** Where the last `turns` turns begin. */
export function protectedFrom(entries: readonly Entry[], turns: number): number {
  if (turns === 0) return entries.length;
  return entries.flatMap((entry, at) => (startsTurn(entry) ? at : [])).at(-turns) ?? 0;
}

function covers(later: Call, earlier: Call): boolean {
  const range = ({ args }: Call): [number, number] => {
    const start = Number(args.offset ?? 1);
    return [start, start + Number(args.limit ?? Infinity)];
  };
  const [[from, to], [start, end]] = [range(later), range(earlier)];
  return later.args.cursor === earlier.args.cursor && from <= start && to >= end;
}

/** Oldest first. */
export function debtsOf(entries: readonly Entry[], tools: HostTools): Debt[] {
  const debts: Debt[] = [];
  const changed = new Set<string>();
  const laterReads = new Map<string, Call[]>();
  /** Whether a later call has outdated this read. Calls come newest first. */
  const judge = ({ call, result }: Output): DebtKind | undefined => {
    if (hasFailed(result)) return undefined;
    for (const change of call.changes) changed.add(change.path);
    const path = kindOf(call) === "read" && pathOf(call);
    if (!path) return undefined;
    const reads = laterReads.get(path) ?? [];
    // A script may read a file and show none of it.
    if (wordsOf(result)) laterReads.set(path, [...reads, call]);
    return reads.some((later) => covers(later, call)) ? "repeatedRead" : changed.has(path) ? "staleRead" : undefined;
  };
  for (const [position, entry] of [...entries.entries()].reverse()) {
    for (const output of outputsOf(entry, tools).toReversed()) {
      const { result, at } = output;
      const text = wordsOf(result);
      const source = kindOf(output.call);
      // A script's answer is outdated when all that it looked at is.
      const looks = (entry.nested?.[at] ? nestedIn(output, tools).reverse() : [output])
        .map((each) => ({ ...each, outdated: judge(each) }))
        .filter((each) => each.call.kind !== "write" || hasFailed(each.result));
      const read = !hasFailed(result) && looks.every(({ outdated }) => outdated) ? looks[0] : undefined;
      const kind =
        read?.outdated ?? (text.length >= LARGE_OUTPUT_CHARS ? "largeOutput" : source === "read" ? "other" : source);
      // The archive holds only text, so a result with a picture stays whole.
      if (text.length > SMALLEST_DEBT_CHARS && entry.stubs?.[at] === undefined && imagesIn(result) === 0)
        debts.push({ ...output, call: read?.call ?? output.call, kind, text, position });
    }
  }
  return debts.reverse();
}
