import { isShort, shorten, sizeOf, withGaps } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";
import { repeatedBodies } from "./bodies.ts";
import { matches } from "./roles.ts";
import { LINE_CHARS, Selection } from "./selection.ts";
import { type Survey, survey } from "./survey.ts";
import { withoutClock } from "./templates.ts";

/** Lines that are alike may each be a result, so the smallest groups stay whole, up to this much. */
const WHOLE_GROUPS_CHARS = 5000;
const DETAIL_LINES = 24;
const END_LINES = 20;

const first = (group: readonly number[]): number => group[0] as number;

/** Passing tests and the frames of libraries, which are alike by a tool's own format. */
function isNoise({ lines, roles }: Survey, index: number): boolean {
  // Python prints each frame's source under it.
  const frame = /^ {4}/.test(lines[index] as string) && lines[index - 1]?.startsWith('  File "') ? index - 1 : index;
  const role = roles[frame];
  return role === "blank" || role === "pass" || (role === "frame" && matches("library", lines[frame] as string));
}

/** One line of each group. The order matters only where they do not all fit. */
function keepExamples(log: Survey, groups: readonly number[][], selection: Selection): void {
  const { lines, roles } = log;
  const withRole = (role: string): number[][] => groups.filter((group) => roles[first(group)] === role);
  for (const group of withRole("verdict").slice(-END_LINES)) selection.add(group.at(-1) as number);
  const troubles = [...withRole("error").map(first), ...withRole("failure").flat()].sort((a, b) => a - b);
  for (const index of troubles) if (selection.left > selection.room / 2) selection.addWithDetails(index, DETAIL_LINES);
  for (const index of troubles) if (selection.left > selection.room / 4) selection.add(index);
  for (const group of groups) if (first(group) >= lines.length - END_LINES) selection.add(first(group));
  const openings = Map.groupBy(groups, (group) =>
    withoutClock(lines[first(group)] as string)
      .replace(/\d+/g, "")
      .slice(0, 40),
  );
  for (const similar of [...openings.values()].sort((a, b) => a.length - b.length))
    for (const group of similar) selection.addUnderHeadings(first(group));
  // A trace belongs to the line above it, whatever that says.
  for (const group of groups)
    if (roles[first(group) + 1] === "frame" && roles[first(group)] !== "frame")
      selection.addWithDetails(first(group), 2);
}

function keepSmallGroups(
  { lines, roles }: Survey,
  groups: readonly number[][],
  selection: Selection,
  room: number,
): void {
  let left = room;
  const ranked = groups
    .filter((group) => group.length > 1 && roles[first(group)] !== "step")
    .sort((a, b) => a.length - b.length);
  for (const group of ranked) {
    const distinct = new Map<string, number>();
    let chars = 0;
    for (const index of group) {
      const text = withoutClock(lines[index] as string);
      if (distinct.has(text)) continue;
      distinct.set(text, index);
      chars += selection.kept.has(index) ? 0 : (lines[index] as string).length;
      if (chars > left) break;
    }
    if (chars > left) continue;
    left -= chars;
    for (const index of distinct.values()) selection.addUnderHeadings(index);
  }
}

/** Folds only lines that are like one that is shown. Everything else stays, as far as there is room. */
export async function compressLog(job: Job, text: string): Promise<string> {
  const log = survey(text);
  const { lines, roles, groupOf } = log;
  const bodies = repeatedBodies(log);
  const selection = new Selection(log, job.room, bodies.repeated);
  const groups = log.groups
    .map((group) => (bodies.repeated.size > 0 ? group.filter((index) => !bodies.repeated.has(index)) : group))
    .filter((group) => group.length > 0 && !isNoise(log, first(group)));

  const ends = [roles.findIndex((role) => role !== "blank"), roles.findLastIndex((role) => role !== "blank")];
  for (const index of [...ends, roles.indexOf("pass")]) selection.add(index);
  const asked = await mostRelevant(job, lines, 12, (index) => groupOf[index]?.[0]);
  // `Which tests fail?` is not a question about the passing tests that have `fail` in their names.
  const passing = asked.filter((index) => roles[index] === "pass").slice(3);
  for (const index of asked) if (!passing.includes(index)) selection.addUnderHeadings(index);
  keepExamples(log, groups, selection);
  for (const index of bodies.needed) selection.add(index);
  const telling = [...lines.keys()].filter((index) => !isNoise(log, index) && roles[index] !== "step");
  if (isShort(job, sizeOf(telling.map((index) => lines[index] as string)), telling.length)) {
    // In a short output only a flood is repetition: the same line under two headings says two things.
    for (const index of telling) {
      const isFlood = (groupOf[index]?.length ?? 0) > 3 && lines[index] === lines[index - 1];
      if (roles[index] === "frame") selection.addOnce(index);
      else if (!isFlood) selection.add(index);
    }
  } else keepSmallGroups(log, groups, selection, WHOLE_GROUPS_CHARS * job.bias);
  const limit = selection.left - WHOLE_GROUPS_CHARS * (job.bias - 1);
  for (const index of lines.keys()) if (selection.left > limit) selection.add(index);
  const { kept } = selection;
  for (const [index, line] of lines.entries()) if (job.mustKeep(line)) kept.add(index);

  const counted = new Set<number[]>();
  const view = withGaps(
    job,
    lines,
    (index) => kept.has(index),
    (line, index) => {
      const group = groupOf[index] as number[];
      const shown = shorten(job, line.replace(/([-=_*#─━⎯]|(?<=\S) )\1{11,}/g, "$1$1$1"), LINE_CHARS);
      if (bodies.notes.has(index)) return `${shown} ${bodies.notes.get(index)}`;
      if (counted.has(group) || roles[index] === "frame" || roles[index] === "pass") return shown;
      counted.add(group);
      const isCovered = group.every((member) => kept.has(member) || bodies.repeated.has(member));
      return isCovered ? shown : `${shown} [×${group.length} like this]`;
    },
  );
  const unseen = groups.filter((group) => !group.some((index) => kept.has(index))).flat().length;
  return unseen > 0 ? `[${unseen} of the folded lines are unlike any shown, and did not fit]\n${view}` : view;
}
