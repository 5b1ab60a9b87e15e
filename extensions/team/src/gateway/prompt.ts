import { describeMessage, type Message } from "../messages/inbox.ts";
import type { Task } from "../tasks/records.ts";
import { excerpt } from "../tasks/reports.ts";
import { duration } from "../wording.ts";
import { HOW_TO_END } from "./endings.ts";

const INPUT_CHARS = 24_000;

export interface Briefing {
  inputs: Task[];
  inbox: Message[];
  /** The `SKILL.md` of each skill that is lent for the task. */
  skills: string[];
  replySchema?: string;
  limitMs: number;
}

const section = (title: string, parts: readonly string[]): string[] =>
  parts.length > 0 ? [`## ${title}`, ...parts] : [];

export function promptFor(task: Task, { inputs, inbox, skills, replySchema, limitMs }: Briefing): string {
  const share = Math.floor(INPUT_CHARS / inputs.length);
  const results = inputs.map(
    (input) => `### ${input.id}${input.note ? ` (${input.note})` : ""}\n${excerpt(input, share)}`,
  );
  return [
    `[Team task ${task.id} from ${task.caller.agentId}. Your final reply is its result.]\n${task.prompt}`,
    ...section("Request", task.request ? [JSON.stringify(task.request)] : []),
    ...section(
      "Where to work",
      task.cwd ? [`Only in the git worktree ${task.cwd}. Stay on its branch; your changes are committed for you.`] : [],
    ),
    ...section("Results that this task depends on", results),
    ...section(
      "Earlier attempts (go on from there: use their results, and repeat nothing that was done)",
      task.history,
    ),
    ...section("Results of the work that you delegated", task.reports),
    ...section("Said since this task was given (it overrides the task)", task.messages ?? []),
    ...section("Messages", inbox.map(describeMessage)),
    ...section("Skills lent for this task (read them first)", skills),
    ...section("Reply with only JSON that fits this schema", replySchema ? [replySchema] : []),
    ...section("How to end", [
      ...(task.check?.file ? [`The file ${task.check.file} must exist.`] : []),
      ...(task.check?.command ? [`Run exactly this as your last command, and see it pass: ${task.check.command}`] : []),
      `You are stopped after ${duration(limitMs, (en) => en)}. ${HOW_TO_END}`,
    ]),
  ].join("\n\n");
}

/** For a task that is running. The count tells, from the transcript, how far it has read. */
export function steeringFor(messages: readonly string[], told: number): string {
  return [
    `[Chela: message ${messages.length} for your task. It overrides what you were told before.]`,
    ...messages.slice(told),
  ].join("\n");
}

export const messagesHeardIn = (text: string): number =>
  Number(/\[Chela: message (\d+) for your task\./.exec(text)?.[1] ?? 0);
