// What an old edit or write put in a file is in the file. Its call need not carry it as well.
import { isRecord } from "../../../../core/lib/index.ts";
import type { HostTools, Original } from "../../../../core/sdk.ts";
import { labelOf } from "../history/calls.ts";
import { actionsOf, type Entry, leadOf } from "../history/entries.ts";
import { blocksOf, callsOf, hasFailed } from "../history/messages.ts";
import { markerFor } from "./prune.ts";

const SHORTEST_CHARS = 400;
export const LEFT_OUT = "[Chela archived the text of this call:";

/** The entries, with a marker for each long text in the writing calls before `until`, and those texts. */
export function shortenArguments(
  entries: readonly Entry[],
  until: number,
  tools: HostTools,
): { entries: Entry[]; originals: Original[] } {
  const originals: Original[] = [];
  const shorten = (value: unknown, label: string): unknown => {
    if (Array.isArray(value)) return value.map((each) => shorten(each, label));
    if (isRecord(value))
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, shorten(each, label)]));
    if (typeof value !== "string" || value.length < SHORTEST_CHARS) return value;
    originals.push({ text: value, label, kind: "history" });
    return `${LEFT_OUT} ${markerFor(value)}]`;
  };
  const shortened = entries.map((entry, position) => {
    if (position >= until || entry.shortArgs) return entry;
    const writes = actionsOf(entry, tools).filter(({ call, result }) => call.kind === "write" && !hasFailed(result));
    const ids = new Set(writes.map(({ at }) => entry.messages[at]?.toolCallId));
    const found = originals.length;
    const shortArgs = blocksOf(leadOf(entry)).flatMap((block, at) => {
      const call = ids.has(block.id) && callsOf(leadOf(entry)).find(({ id }) => id === block.id);
      return call ? [[at, shorten(block.arguments, labelOf(call))]] : [];
    });
    return originals.length > found ? { ...entry, shortArgs: Object.fromEntries(shortArgs) } : entry;
  });
  return { entries: shortened, originals };
}
