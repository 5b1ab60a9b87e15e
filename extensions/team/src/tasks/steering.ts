// Messages for work that is under way, and which work a person means.
import { clipLine, UsageError } from "../../../../core/lib/index.ts";
import type { Transaction } from "../storage/transaction.ts";
import { hasEnded, logTask, moveTask, nameOf, type Task, tasks } from "./records.ts";

const MAX_MESSAGES = 50;
const MAX_MESSAGE_CHARS = 10_000;

/** A running task gets it at its next step, and any other with its prompt. It answers one that has asked. */
export async function tell(tx: Transaction, id: string, from: string, text: string): Promise<Task> {
  const task = await tx.get(tasks, id);
  if (!task || hasEnded(task) || task.state === "merging")
    throw new UsageError(`${task ? nameOf(task) : id} has ended, so it was not told. Resume it, or give a new task.`);
  if (text.length > MAX_MESSAGE_CHARS || (task.messages?.length ?? 0) >= MAX_MESSAGES)
    throw new UsageError(`A task takes ${MAX_MESSAGES} messages of up to ${MAX_MESSAGE_CHARS} characters.`);
  const answers = task.question ? ` (answering "${clipLine(task.question, 300)}")` : "";
  task.messages = [...(task.messages ?? []), `From ${from}${answers}: ${text}`];
  // It is no longer the task that the cache knows.
  Object.assign(task, { question: undefined, cacheable: undefined });
  logTask(tx, task, "told", { from });
  if (["asking", "following", "waiting"].includes(task.state)) moveTask(tx, task, "queued");
  return task;
}

/** By its id, its graph's id, its name or its agent. */
export function isCalled(task: Task, word: string): boolean {
  const names = [task.id, task.jobId, task.id.slice(task.jobId.length + 1), task.agentId];
  return word !== "" && names.some((name) => name.toLowerCase() === word.toLowerCase());
}
