import { describeMessage, type Message } from "../messages/inbox.ts";
import type { Task } from "../tasks/records.ts";
import { excerpt } from "../tasks/reports.ts";

const INPUT_CHARS = 24_000;

export interface Briefing {
  inputs: Task[];
  inbox: Message[];
  /** The `SKILL.md` of each skill that is lent for the task. */
  skills: string[];
  replySchema?: string;
}

const section = (title: string, parts: readonly string[]): string[] =>
  parts.length > 0 ? [`## ${title}`, ...parts] : [];

export function promptFor(task: Task, { inputs, inbox, skills, replySchema }: Briefing): string {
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
    ...section("Earlier attempts (check what they left before you repeat it)", task.history),
    ...section("Results of the work that you delegated", task.reports),
    ...section("Messages", inbox.map(describeMessage)),
    ...section("Skills lent for this task (read them first)", skills),
    ...section("Reply with only JSON that fits this schema", replySchema ? [replySchema] : []),
  ].join("\n\n");
}
