import { clipLine } from "../../../core/lib/index.ts";
import type { Cx, DelegatedTask, JournalEntry } from "../../../core/sdk.ts";
import { printable } from "../../../core/terminal.ts";
import { agents, blankAgent, type Health } from "./agents/health.ts";
import { type Session, sessionShelves } from "./agents/sessions.ts";
import { teamOf } from "./gateway/team-of.ts";
import { read, readShelf } from "./storage/transaction.ts";
import { findTasks } from "./tasks/control.ts";
import { type Task, taskShelves } from "./tasks/records.ts";

const COUNTED = 1000;

export type TaskView = DelegatedTask &
  Pick<Task, "priority" | "attempts" | "route" | "error" | "note"> & { subSteps?: string[] };

export function viewOf({
  id,
  agentId,
  prompt,
  state,
  progress,
  priority,
  attempts,
  route,
  error,
  note,
}: Task): TaskView {
  const shown = state === "completed" ? { percent: 100 } : progress;
  return { id, agentId, title: clipLine(prompt, 60), state, ...shown, priority, attempts, route, error, note };
}

export function describeTask({
  id,
  agentId,
  title,
  state,
  percent,
  currentStep,
  subSteps,
  route,
  error,
  note,
}: TaskView): string {
  const waits = state === "queued" && (route?.kind === "DeferredSaturated" || route?.kind === "ReusedActive");
  const details = [
    currentStep,
    subSteps?.join(", "),
    waits && route.reason,
    error && clipLine(error, 200),
    note,
  ].filter(Boolean);
  const share = percent === undefined || state === "completed" ? "" : ` ${percent}%`;
  return printable(
    `${id} ${agentId} ${state}${share}: ${title}${details.length > 0 ? ` (${details.join("; ")})` : ""}`,
  );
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
  rootKey?: string,
): Promise<JournalEntry[]> {
  const subjects = new Set([id, ...(await findTasks(teamOf(cx), id, rootKey)).map((task) => task.id)]);
  return [...subjects].flatMap((subject) => cx.journal.read({ subject })).sort((a, b) => a.id - b.id);
}

export function describeEvent({ at, subject, action, data }: JournalEntry): string {
  const facts = Object.entries(data).map(([name, value]) => `${name}=${clipLine(String(value), 200)}`);
  return printable([new Date(at).toISOString(), subject, action, ...facts].join(" "));
}
