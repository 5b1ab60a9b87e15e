import type { HostTools } from "../../../../core/sdk.ts";
import { kindOf, pathOf } from "../history/calls.ts";
import { type Entry, type Output, outputsOf, startsTurn } from "../history/entries.ts";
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
  for (const [position, entry] of [...entries.entries()].reverse()) {
    for (const output of outputsOf(entry, tools).reverse()) {
      const { call, result, at } = output;
      const text = wordsOf(result);
      const source = kindOf(call);
      const path = source === "read" && !hasFailed(result) ? pathOf(call) : undefined;
      let kind: DebtKind = source === "read" ? "other" : source;
      if (text.length >= LARGE_OUTPUT_CHARS) kind = "largeOutput";
      if (path) {
        const reads = laterReads.get(path) ?? [];
        if (reads.some((later) => covers(later, call))) kind = "repeatedRead";
        else if (changed.has(path)) kind = "staleRead";
        laterReads.set(path, [...reads, call]);
      }
      if (!hasFailed(result)) for (const change of call.changes) changed.add(change.path);
      // The archive holds only text, so a result with a picture stays whole.
      if (text.length > SMALLEST_DEBT_CHARS && entry.stubs?.[at] === undefined && imagesIn(result) === 0)
        debts.push({ ...output, kind, text, position });
    }
  }
  return debts.reverse();
}
