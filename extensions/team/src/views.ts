import { clipLine, literal } from "../../../core/lib/index.ts";
import type { Cx, DelegatedTask, JournalEntry, Speaker } from "../../../core/sdk.ts";
import { printable } from "../../../core/terminal.ts";
import { agents, blankAgent, type Health } from "./agents/health.ts";
import { type Session, sessionShelves } from "./agents/sessions.ts";
import { teamOf } from "./gateway/team-of.ts";
import { read, readShelf } from "./storage/transaction.ts";
import { findTasks } from "./tasks/control.ts";
import { nameOf, type Task, taskShelves } from "./tasks/records.ts";
import { duration, stateInWords } from "./wording.ts";

const COUNTED = 1000;

export type TaskView = DelegatedTask &
  Pick<Task, "priority" | "attempts" | "route" | "error" | "note"> & { subSteps?: string[] };

const firstLine = (text = ""): string => clipLine(text.trim().split("\n", 1)[0] ?? "", 160);

export function viewsOf(shown: readonly Task[], siblings: readonly Task[], now: number): TaskView[] {
  return shown.map((task) => {
    const { id, agentId, prompt, state, progress, priority, attempts, route, error, note, claim, tokens, costUsd } =
      task;
    const latest =
      state === "completed"
        ? task.result
        : state === "skipped"
          ? ""
          : (task.question ?? error ?? progress?.currentStep);
    return {
      ...{ id, agentId, name: nameOf(task), title: clipLine(prompt, 60), state },
      ...(state === "completed" ? { percent: 100 } : progress),
      ...{ priority, attempts, route, error, note, tokens, costUsd },
      words: { en: stateInWords(task, siblings, (en) => en), zh: stateInWords(task, siblings, (_en, zh) => zh) },
      workedMs: (task.workedMs ?? 0) + (claim ? now - claim.startedAt : 0),
      firstLine: firstLine(latest),
    };
  });
}

export function describeTask(view: TaskView, say: Speaker, withId: boolean): string {
  const { id, name, agentId, words, workedMs, costUsd, tokens, note, firstLine } = view;
  const cost =
    costUsd === undefined
      ? tokens && `${tokens.toLocaleString("en")} tokens`
      : `$${costUsd.toFixed(costUsd < 0.1 ? 3 : 2)}`;
  const facts = [say(words.en, words.zh), workedMs > 0 && duration(workedMs, say), cost, note]
    .filter(Boolean)
    .join(", ");
  // Only chat renders Markdown.
  const detail = firstLine && `: ${withId ? firstLine : literal(firstLine)}`;
  return printable(`${name} (${agentId}${withId ? `, ${id}` : ""}) ${facts}${detail}`);
}

export interface AgentView {
  id: string;
  health: Health;
  breaker: "closed" | "open" | "half-open";
  running: number;
  /** Counted up to 1,000. */
  queued: number;
  /** How many of its sessions are in each state. */
  sessions: Record<string, number>;
}

export async function viewAgents(cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">): Promise<AgentView[]> {
  const team = teamOf(cx);
  const sessions = await readShelf<Session>(team, sessionShelves.all, { limit: COUNTED, highestFirst: true });
  const view = async (id: string): Promise<AgentView> => {
    const { health, openUntil, running } = (await read(team, agents, id)) ?? blankAgent(id);
    const queued = (await team.store.list(taskShelves.queuedFor(id), { limit: COUNTED })).length;
    const byState = Map.groupBy(
      sessions.filter(({ agentId }) => agentId === id),
      ({ state }) => state,
    );
    const breaker = openUntil === undefined ? "closed" : openUntil > team.now() ? "open" : "half-open";
    const counts = Object.fromEntries(Array.from(byState, ([state, group]) => [state, group.length]));
    return { id, health, breaker, running: running.length, queued, sessions: counts };
  };
  return Promise.all(cx.host.agents.ids().map(view));
}

export function describeAgent({ id, health, breaker, running, queued, sessions }: AgentView): string {
  const states = Object.entries(sessions).map(([state, count]) => `${count} ${state}`);
  return `${id}: health ${health}, breaker ${breaker}, ${running} running, ${queued} queued${states.length > 0 ? `; sessions: ${states.join(", ")}` : ""}`;
}

/** The journal's entries about a task or a graph, in order. */
export async function trace(
  cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">,
  id: string,
): Promise<JournalEntry[]> {
  const subjects = new Set([id, ...(await findTasks(teamOf(cx), id)).map((task) => task.id)]);
  return [...subjects].flatMap((subject) => cx.journal.read({ subject })).sort((a, b) => a.id - b.id);
}
