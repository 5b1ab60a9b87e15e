import { clip } from "../../../../core/lib/index.ts";
import type { Job, Task } from "./records.ts";

const RESULT_CHARS = 4000;
const SUMMARY_CHARS = 12_000;
const LISTED_TASKS = 50;

/** A result, or its start and where the rest is. */
export function excerpt({ id, result = "" }: Task, limit: number): string {
  if (result.length <= limit) return result;
  return `${clip(result, limit)}\n[All ${result.length} characters: team_task({action: "result", id: "${id}"})]`;
}

export function describeOutcome(task: Task, limit = RESULT_CHARS): string {
  const agent = task.agentId === task.firstAgentId ? task.agentId : `${task.agentId}, in place of ${task.firstAgentId}`;
  const head = `Task ${task.id} (${agent}) ${task.state}${task.note ? `, ${task.note}` : ""}`;
  return `${head}${task.error ? `: ${clip(task.error, limit)}` : "."}${task.result ? `\n${excerpt(task, limit)}` : ""}`;
}

export function tally(members: readonly Task[]): string {
  return Array.from(
    Map.groupBy(members, ({ state }) => state),
    ([state, group]) => `${group.length} ${state}`,
  ).join(", ");
}

export function describeJob(job: Job, members: readonly Task[]): string {
  if (members[0]?.id === job.id) return describeOutcome(members[0]);
  // Failures and final results matter most, so they are the last to be left out.
  const weight = (task: Task): number => (task.state === "failed" ? 0 : task.dependents.length === 0 ? 1 : 2);
  const shown = members.toSorted((a, b) => weight(a) - weight(b)).slice(0, LISTED_TASKS);
  const limit = Math.min(RESULT_CHARS, Math.floor(SUMMARY_CHARS / shown.length));
  const lines = [`Graph ${job.id} ended: ${tally(members)}.`, ...shown.map((task) => describeOutcome(task, limit))];
  if (shown.length < members.length) lines.push(`The others: team_task({action: "status", id: "${job.id}"})`);
  return lines.join("\n");
}
