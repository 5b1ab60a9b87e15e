import type { Cx } from "../../../core/sdk.ts";
import { liveOf, teamOf } from "./gateway/team-of.ts";
import { cancel, findTasks, listTasks, resume } from "./tasks/control.ts";
import { hasEnded } from "./tasks/records.ts";
import { describeEvent, describeTask, trace, viewOf } from "./views.ts";

type Shown = { details: Record<string, unknown>; text: string };
/** With a `rootKey`, an action sees only that conversation's work. */
type Action = (
  cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">,
  id: string,
  rootKey?: string,
) => Promise<Shown>;

/** What the tool, the chat command and the terminal can each do with delegated work. */
export const actions = {
  async status(cx, id, rootKey) {
    const tasks = (await (id ? findTasks(teamOf(cx), id, rootKey) : listTasks(teamOf(cx), rootKey))).map(viewOf);
    return { details: { tasks }, text: tasks.map(describeTask).join("\n") || "No team tasks." };
  },
  async trace(cx, id, rootKey) {
    const events = await trace(cx, id, rootKey);
    return { details: { events }, text: events.map(describeEvent).join("\n") };
  },
  async cancel(cx, id, rootKey) {
    const open = (await findTasks(teamOf(cx), id, rootKey)).filter(
      (task) => !hasEnded(task) && task.state !== "merging",
    );
    await cancel(teamOf(cx), id);
    liveOf(cx).kick?.();
    return {
      details: { cancelled: open.length },
      text: open.length > 0 ? `Stopping ${open.length} of ${id}'s tasks.` : `Nothing of ${id} is left to stop.`,
    };
  },
  async resume(cx, id, rootKey) {
    await findTasks(teamOf(cx), id, rootKey);
    const resumed = await resume(teamOf(cx), id);
    liveOf(cx).kick?.();
    return { details: { resumed }, text: `Running ${resumed} of ${id}'s tasks again.` };
  },
} satisfies Record<string, Action>;
