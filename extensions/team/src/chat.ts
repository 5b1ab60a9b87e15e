import { UsageError } from "../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../core/sdk.ts";
import { actions } from "./actions.ts";
import { listTasks } from "./tasks/control.ts";
import { tally } from "./tasks/reports.ts";
import type { Team } from "./team.ts";

export async function answerChat(
  cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">,
  scope: Scope,
  args: string,
): Promise<string> {
  const [, name = "status", id = ""] = /^(\S+)\s*(.*)$/s.exec(args.trim()) ?? [];
  if (!Object.hasOwn(actions, name) || (name !== "status" && !id))
    throw new UsageError("Use status [ID], trace ID, cancel ID or resume ID.");
  if ((name === "cancel" || name === "resume") && !scope.isOwner) throw new UsageError("Only the owner can do that.");
  if (cx.sessions.holdsOtherChats(scope) && !(id && scope.isOwner))
    return "Other chats share this session, so the owner sees its tasks in private.";
  // A list shows this chat's work even to the owner, since others may read along.
  return (await actions[name as keyof typeof actions](cx, id, id && scope.isOwner ? undefined : scope.rootKey)).text;
}

export async function statusLines(team: Team, scope: Scope): Promise<string[]> {
  const tasks = await listTasks(team, scope.rootKey);
  return tasks.length > 0 ? [`Team tasks: ${tally(tasks)}.`] : [];
}
