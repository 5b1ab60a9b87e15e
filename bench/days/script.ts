// What the scripted assistant is asked, and what it answers.
import type { ModelRequest, Reply } from "../../scripts/rig/model.ts";
import { squash } from "../replay/facts.ts";

const SLICE_CHARS = 12_000;
export const FOLLOW_UP = "Thanks. Now give me the three main points of that in a few lines.";
export const CHECKLIST = "- Read alerts.txt, and tell me at once if it holds an alert.";

export interface Errand {
  id: string;
  prompt: string;
  files: Record<string, string>;
  report: string;
}

export interface Step {
  reply: Reply;
  /** Lines that must be in view for it. */
  needs?: string[];
}

export const viewOf = (messages: ModelRequest["messages"]): string =>
  squash(
    messages
      .flatMap(({ text, toolCalls }) => [text, ...toolCalls.map((call) => String(call.arguments.content ?? ""))])
      .join("\n"),
  );

/** Reads each file in slices, small files together, and then writes the report. */
export function stepsOf({ id, files, report }: Errand): Step[] {
  const reads = Object.entries(files).flatMap(([path, text]) => {
    const slices = Math.ceil(text.length / SLICE_CHARS);
    const limit = Math.ceil(text.trimEnd().split("\n").length / slices);
    return Array.from({ length: slices }, (_, i) => ({
      name: "read",
      arguments: { path, offset: 1 + i * limit, limit },
    }));
  });
  const needs = Object.values(files).flatMap((text) =>
    text.split("\n").filter((line, i) => i % 20 === 0 && line.length > 12),
  );
  const batches = Object.keys(files).length > 1 ? [reads] : reads.map((read) => [read]);
  return [
    ...batches.map((toolCalls) => ({ reply: { toolCalls } })),
    { reply: { toolCalls: [{ name: "write", arguments: { path: `reports/${id}.md`, content: report } }] }, needs },
    { reply: { text: `I wrote reports/${id}.md.\n\n${report.slice(0, 400)}` } },
  ];
}

export const followUpOf = ({ report }: Errand): Step[] => [
  { reply: { text: report.slice(0, 300) }, needs: report.split("\n") },
];

/** With the checklist before it, the model reads the file and reports what it finds. Otherwise it has nothing to say. */
export function answerHeartbeat({ messages }: ModelRequest): { reply: Reply; alert?: string } {
  const tail = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  const alert = /ALERT \d+/.exec(viewOf(tail))?.[0];
  if (alert) return { alert, reply: { text: `${alert}: the freezer is warm.` } };
  const isDue = !tail.some(({ role }) => role === "toolResult") && viewOf(tail).includes(CHECKLIST);
  return { reply: isDue ? { toolCalls: [{ name: "read", arguments: { path: "alerts.txt" } }] } : { text: "NO_REPLY" } };
}
