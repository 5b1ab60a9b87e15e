import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { structuredPatch } from "diff";
import { decodeBytes, gitRootOf } from "../../../../core/lib/index.ts";
import type { Objects } from "./objects.ts";
import type { Change, State } from "./state.ts";

const MOSTLY = 0.8;
const MAX_TEXT_BYTES = 4 * 2 ** 20;
const MAX_EDITS = 4000;

export interface Difference {
  added: number;
  removed: number;
  /** How many lines it had. */
  had: number;
  /** Unified hunks. */
  patch: string;
}

function textOf(objects: Objects, state: State | null): string | undefined {
  if (!state || state.kind === "dir") return "";
  if (state.lost || state.size > MAX_TEXT_BYTES || !objects.has(state.id)) return undefined;
  const text = decodeBytes(objects.get(state.id));
  return text.includes("\0") ? undefined : text;
}

const linesOf = (text: string): string[] => (text ? text.replace(/\n$/, "").split("\n") : []);

/** Nothing for a file that is binary, or was not saved. */
export function differenceOf(objects: Objects, { before, after }: Change): Difference | undefined {
  const [old, now] = [textOf(objects, before), textOf(objects, after)];
  if (old === undefined || now === undefined) return undefined;
  const hunks =
    old && now ? structuredPatch("", "", old, now, "", "", { maxEditLength: MAX_EDITS, context: 3 })?.hunks : undefined;
  const lines = hunks?.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]) ?? [...linesOf(old).map((line) => `-${line}`), ...linesOf(now).map((line) => `+${line}`)];
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return { added: count("+"), removed: count("-"), had: linesOf(old).length, patch: lines.join("\n") };
}

/** An edit changes all the lines of a short file too, so there the words decide. */
function isReplacement({ had, removed, patch }: Difference): boolean {
  if (removed <= had * MOSTLY) return false;
  if (had > 2) return true;
  const wordsOf = (sign: string): string[] =>
    patch.split("\n").flatMap((line) => (line[0] === sign && line.match(/\p{sc=Han}|[\p{L}\p{N}]+/gu)) || []);
  const [old, kept] = [wordsOf("-"), new Set(wordsOf("+"))];
  return old.filter((word) => !kept.has(word)).length > old.length * MOSTLY;
}

/** The changes whose old content is gone, for the most part, and in no repository around them. */
export function lossesAmong(objects: Objects, changes: readonly Change[]): Change[] {
  const gone = changes.filter((change) => {
    const difference = change.after?.kind === "file" ? differenceOf(objects, change) : undefined;
    return !difference || change.after?.size === 0 || isReplacement(difference);
  });
  return [...Map.groupBy(gone, ({ path }) => gitRootOf(dirname(path)))].flatMap(([cwd, group]) => {
    const input = group.map(({ before }) => `${before?.lost ? "" : before?.id}\n`).join("");
    const answers = cwd
      ? (spawnSync("git", ["cat-file", "--batch-check"], { cwd, input, encoding: "utf8" }).stdout ?? "")
      : "";
    return group.filter((_, i) => !answers.split("\n")[i]?.includes(" blob "));
  });
}
