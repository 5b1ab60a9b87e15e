import { budgetOf, shorten, withGaps } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";
import { outlyingMembers } from "./outliers.ts";
import { isLogLine } from "./roles.ts";
import { Selection } from "./selection.ts";
import { type Survey, survey } from "./survey.ts";
import { type Cluster, oddMembers } from "./templates.ts";

/** Past this much, errors come without their details; past twice as much, they are only counted. */
const ERROR_CHARS = 12_000;
const LIST_CHARS = 7000;
const FEW = 6;
/** A compiler's errors of one kind are each a place to mend, so up to this many all stay. */
const FEW_PLACES = 40;
const SOURCE_PLACE = /^\s*[\w./\\@-]{1,300}\.[a-z]{1,5}[(:]\d+[,:)]/;
/** The source that a compiler quotes under a message. */
const EXCERPT = /^\s*(?:\d* *\||-->|= )|^\d+ {2,}|^ {5}/;

const first = (members: readonly number[]): number => members[0] as number;
const last = (members: readonly number[]): number => members.at(-1) as number;

function odd(log: Survey, cluster: Cluster): number[] {
  return oddMembers(cluster, (index) => log.templates[index] as string);
}

function keepErrors(job: Job, log: Survey, selection: Selection): void {
  const limit = selection.chars + ERROR_CHARS * job.bias;
  const keep = (index: number, room: number): void => {
    if (selection.chars < limit) selection.addWithDetails(index, Math.ceil(room * job.bias));
    else if (selection.chars < limit * 2) selection.add(index);
  };
  const errors = log.clusters.error ?? [];
  // Distinct errors go first, so that a flood of one kind cannot crowd out another.
  for (const { members } of errors) keep(first(members), 12);
  for (const [index, role] of log.roles.entries()) if (role === "failure") keep(index, 24);
  for (const cluster of errors) {
    const { members, variants } = cluster;
    const few = FEW * job.bias;
    const arePlaces =
      members.length <= FEW_PLACES * job.bias &&
      members.every((index) => SOURCE_PLACE.test(log.lines[index] as string));
    const others =
      members.length <= few || arePlaces
        ? members
        : variants.length <= few * 2
          ? variants.map(first)
          : odd(log, cluster);
    for (const index of [...others, last(members)]) if (!selection.isShown(index)) keep(index, 4);
  }
  // A trace belongs to the line above it, whatever that says.
  for (const [index, role] of log.roles.entries()) {
    const opens = role === "frame" && index > 0 && ["plain", "warning"].includes(log.roles[index - 1] as string);
    const isHeading = opens && !/^\s/.test(log.lines[index - 1] as string);
    if (isHeading && log.clusterOf[index - 1]?.members[0] === index - 1) keep(index - 1, 2);
  }
}

function keepEnds(job: Job, { roles, clusters, clusterOf }: Survey, selection: Selection): void {
  for (const { members } of (clusters.verdict ?? []).slice(-20))
    for (const index of members.length <= 3 ? members : [last(members)]) selection.add(index);
  const filled = [...roles.keys()].filter((index) => roles[index] !== "blank");
  const isRoutine = (index: number): boolean => roles[index] === "frame" || (clusterOf[index]?.members.length ?? 0) > 3;
  const tail = filled.slice(job.failed ? -8 : -5).filter((index) => !isRoutine(index));
  for (const index of [...filled.slice(0, 1), ...tail, ...filled.slice(-1)]) selection.addOnce(index);
}

function keepExamples(job: Job, log: Survey, selection: Selection, budget: number): void {
  const spend = (
    room: number,
    indexes: readonly number[],
    keep = (at: number): void => selection.addOnce(at),
  ): void => {
    const limit = selection.chars + room;
    for (const index of indexes) if (selection.chars < limit && !selection.kept.has(index)) keep(index);
  };
  const { warning = [], plain = [], pass = [] } = log.clusters;
  const warnings = [
    ...warning.map(({ members }) => first(members)),
    ...warning.flatMap((cluster) => (cluster.members.length <= 3 ? cluster.members : odd(log, cluster))),
  ];
  spend(Math.max(budget * 1.5, 1500 * job.bias), warnings, (index) => {
    selection.addUnderHeadings(index);
    if (/^\s*-->/.test(log.lines[index + 1] ?? "")) selection.add(index + 1);
  });
  spend(
    budget / 2,
    [...plain, ...pass].flatMap((cluster) => outlyingMembers(log.lines, cluster)),
  );
  const common = plain
    .filter(({ members }) => members.length > 3 && !EXCERPT.test(log.lines[first(members)] as string))
    .sort((a, b) => b.members.length - a.members.length);
  spend(
    budget / 2,
    [...pass.slice(0, 1), ...common].map(({ members }) => first(members)),
  );
  // Indented lines are details of something else, which stays or goes with them.
  const rare = [
    ...plain.filter(({ members }) => members.length <= 3).map(({ members }) => first(members)),
    ...common.flatMap((cluster) => odd(log, cluster)),
  ];
  spend(
    budget,
    rare.filter((index) => !log.lines[index]?.startsWith("  ") && !EXCERPT.test(log.lines[index] as string)),
  );
  if (job.bias > 1) spend(budget * (1 - 1 / job.bias), [...log.lines.keys()]);
}

/** Keeps every distinct error with its trace, the tool's own verdict, what the query asks for, and counted examples. */
export async function compressLog(job: Job, text: string): Promise<string> {
  const log = survey(text);
  const selection = new Selection(log);
  for (const [index, line] of log.lines.entries()) if (job.mustKeep(line)) selection.add(index);
  keepErrors(job, log, selection);
  keepEnds(job, log, selection);
  const asked = await mostRelevant(job, log.lines, 12, (index) => log.clusterOf[index]?.members[0]);
  // `Which tests fail?` is not a question about the passing tests that have `fail` in their names.
  const passing = asked.filter((index) => log.roles[index] === "pass").slice(3);
  for (const index of asked) if (!passing.includes(index)) selection.addUnderHeadings(index);
  keepExamples(job, log, selection, budgetOf(job, text.length, { share: 0.025, least: 400, most: 3000 }));

  // A plain list, such as changed files or commit subjects, has no noise to drop and nothing to choose by.
  if (asked.length === 0 && !job.failed && ![...log.lines.slice(0, 30), ...log.lines.slice(-30)].some(isLogLine))
    for (let index = 0; index < log.lines.length && selection.chars < LIST_CHARS * job.bias; index++)
      selection.add(index);

  const counted = new Set<Cluster>();
  return withGaps(
    job,
    log.lines,
    (index) => selection.kept.has(index),
    (line, index) => {
      const cluster = log.clusterOf[index];
      const shown = shorten(job, line.replace(/([-=_*#─━⎯!.·]|(?<=\S) )\1{11,}/g, "$1$1$1"));
      if (!cluster || cluster.members.length <= 3 || counted.has(cluster) || /^\s{4}/.test(line)) return shown;
      counted.add(cluster);
      const isWhole = cluster.members.every((member) => selection.kept.has(member));
      return isWhole || log.roles[index] === "pass" || log.roles[index] === "verdict"
        ? shown
        : `${shown} [×${cluster.members.length} like this]`;
    },
  );
}
