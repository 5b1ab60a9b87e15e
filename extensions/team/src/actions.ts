// What the tool, the chat command and the terminal can each do with delegated work.
import { UsageError } from "../../../core/lib/index.ts";
import type { Cx, Speaker } from "../../../core/sdk.ts";
import { liveOf, teamOf } from "./gateway/team-of.ts";
import { transact } from "./storage/transaction.ts";
import { cancel, findTasks, listTasks, resume } from "./tasks/control.ts";
import { hasEnded, nameOf, type Task } from "./tasks/records.ts";
import { isCalled, tell } from "./tasks/steering.ts";
import { describeTask, trace, viewsOf } from "./views.ts";
import { eventInWords } from "./wording.ts";

type Needs = Cx<"db" | "host" | "journal" | "redis" | "sessions">;

export interface Asked {
  /** An id, a task's name or its agent. Empty means the only thing that fits. */
  target: string;
  /** Names, and an empty target, mean this conversation's work. Without it, anyone's. */
  rootKey?: string;
  /** An id may be another conversation's. */
  anyId?: boolean;
  /** A person reads it, who needs no ids. */
  inChat?: boolean;
  say: Speaker;
  /** For `tell`. */
  message?: string;
  from?: string;
}

type Action = (cx: Needs, asked: Asked) => Promise<{ details: Record<string, unknown>; text: string }>;

export const inEnglish: Speaker = (en) => en;
export const isId = (word: string): boolean => /^[tg]-[0-9a-f]+(?:\.|$)/.test(word);

/** The one id that is meant. `idOf` says what an unnamed task stands for: itself, or its graph. */
async function pick(
  cx: Needs,
  asked: Asked,
  fits: (task: Task, all: Task[]) => boolean,
  idOf: (task: Task) => string,
): Promise<string> {
  const { target, rootKey, say } = asked;
  if (isId(target)) return findTasks(teamOf(cx), target, asked.anyId ? undefined : rootKey).then(() => target);
  const all = await listTasks(teamOf(cx), rootKey);
  const found = all.filter((task) => fits(task, all) && (target === "" || isCalled(task, target)));
  const byId = Map.groupBy(found, (task) => (target === "" ? idOf(task) : task.id));
  const [only] = byId.keys();
  if (only && byId.size === 1) return only;
  if (!only)
    throw new UsageError(
      target
        ? say(`No task called "${target}" fits that.`, `没有符合的任务“${target}”。`)
        : say("No task fits that.", "没有符合的任务。"),
    );
  const choices = Array.from(byId, ([id, group]) => `${id} (${group.map(nameOf).join(", ")})`).slice(0, 10);
  throw new UsageError(`${say("Which one?", "指哪一个？")} ${choices.join("; ")}`);
}

const isOpen = (task: Task): boolean => !hasEnded(task) && task.state !== "merging";
const graphOf = ({ jobId }: Task): string => jobId;
const namesOf = (tasks: readonly Task[]): string =>
  tasks.slice(0, 10).map(nameOf).join(", ") + (tasks.length > 10 ? ", …" : "");

export const actions = {
  async status(cx, { target, rootKey, anyId, inChat, say }) {
    const team = teamOf(cx);
    const all = await (isId(target) ? findTasks(team, target, anyId ? undefined : rootKey) : listTasks(team, rootKey));
    const shown = all.filter((task) => target === "" || isCalled(task, target));
    const tasks = viewsOf(shown, all, cx.now());
    const lines = tasks.map((view) => describeTask(view, say, !inChat));
    return { details: { tasks }, text: lines.join("\n") || say("No team tasks.", "没有团队任务。") };
  },
  async trace(cx, asked) {
    const id = await pick(cx, asked, () => true, graphOf);
    const [tasks, events] = [await findTasks(teamOf(cx), id), await trace(cx, id)];
    return {
      details: { events },
      text: events.flatMap((event) => eventInWords(event, tasks, asked.say) ?? []).join("\n"),
    };
  },
  async cancel(cx, asked) {
    const id = await pick(cx, asked, isOpen, graphOf);
    const open = (await findTasks(teamOf(cx), id)).filter(isOpen);
    await cancel(teamOf(cx), id);
    liveOf(cx).kick?.();
    const { say } = asked;
    return {
      details: { cancelled: open.length },
      text:
        open.length > 0
          ? say(`Stopping ${namesOf(open)}.`, `正在停止：${namesOf(open)}。`)
          : say("Nothing of it is left to stop.", "没有可停止的任务。"),
    };
  },
  async resume(cx, asked) {
    const mayResume = (task: Task, all: Task[]): boolean =>
      task.state !== "completed" && all.every((each) => each.jobId !== task.jobId || hasEnded(each));
    const id = await pick(cx, asked, mayResume, graphOf);
    const resumed = await resume(teamOf(cx), id);
    liveOf(cx).kick?.();
    return {
      details: { resumed },
      text: asked.say(`Running ${resumed} of its tasks again.`, `重新运行其中 ${resumed} 个任务。`),
    };
  },
  async tell(cx, asked) {
    const { message = "", from = "the owner", target, say } = asked;
    if (message.trim() === "") throw new UsageError(say("Say what to tell it.", "请写上要转达的内容。"));
    // Words for nobody in particular answer the question that is open.
    const isMeant = (task: Task, all: Task[]): boolean =>
      isOpen(task) && (target !== "" || task.state === "asking" || all.every(({ state }) => state !== "asking"));
    const id = await pick(cx, asked, isMeant, (task) => task.id);
    const found = await findTasks(teamOf(cx), id);
    const hearers = found.some(isOpen) ? found.filter(isOpen) : found;
    await transact(teamOf(cx), async (tx) => {
      for (const task of hearers) await tell(tx, task.id, from, message);
    });
    liveOf(cx).kick?.();
    const names = namesOf(hearers);
    const text = hearers.every(({ state }) => state === "running")
      ? say(`${names} gets it at its next step.`, `${names} 会在下一步收到。`)
      : say(`${names} gets it when it next runs.`, `${names} 会在下次运行时收到。`);
    return { details: { told: hearers.map((task) => task.id) }, text };
  },
} satisfies Record<string, Action>;
