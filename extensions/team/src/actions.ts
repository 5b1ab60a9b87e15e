import type { App } from "../../../core/runtime/runtime.ts";
import { liveOf, teamOf } from "./gateway/team-of.ts";
import { cancel, findTasks, listTasks, resume } from "./tasks/control.ts";
import { hasEnded } from "./tasks/records.ts";
import { describeEvent, describeTask, trace, viewOf } from "./views.ts";

type Shown = { details: Record<string, unknown>; text: string };
/** With a `rootKey`, an action sees only that conversation's work. */
type Action = (app: App, id: string, rootKey?: string) => Promise<Shown>;

/** What the tool, the chat command and the terminal can each do with delegated work. */
export const actions = {
  async status(app, id, rootKey) {
    const tasks = (await (id ? findTasks(teamOf(app), id, rootKey) : listTasks(teamOf(app), rootKey))).map(viewOf);
    return { details: { tasks }, text: tasks.map(describeTask).join("\n") || "No team tasks." };
  },
  async trace(app, id, rootKey) {
    const events = await trace(app, id, rootKey);
    return { details: { events }, text: events.map(describeEvent).join("\n") };
  },
  async cancel(app, id, rootKey) {
    const open = (await findTasks(teamOf(app), id, rootKey)).filter(
      (task) => !hasEnded(task) && task.state !== "merging",
    );
    await cancel(teamOf(app), id);
    liveOf(app).kick?.();
    return {
      details: { cancelled: open.length },
      text: open.length > 0 ? `Stopping ${open.length} of ${id}'s tasks.` : `Nothing of ${id} is left to stop.`,
    };
  },
  async resume(app, id, rootKey) {
    await findTasks(teamOf(app), id, rootKey);
    const resumed = await resume(teamOf(app), id);
    liveOf(app).kick?.();
    return { details: { resumed }, text: `Running ${resumed} of ${id}'s tasks again.` };
  },
} satisfies Record<string, Action>;
