import type { Command } from "commander";
import type { App } from "../../../core/app.ts";
import { agentIds } from "../../../core/doctor/agents.ts";
import { UsageError } from "../../../core/errors.ts";
import type { Check, HostConfig } from "../../../core/extension.ts";
import type { Scope } from "../../../core/sessions/scope.ts";
import { print } from "../../../core/terminal/output.ts";
import { targetProblem } from "./gateway/access.ts";
import { liveOf, teamOf } from "./gateway/team-of.ts";
import { cancel, findTasks, listTasks, resume } from "./tasks/control.ts";
import { hasEnded } from "./tasks/records.ts";
import { tally } from "./tasks/reports.ts";
import { describeAgent, describeEvent, describeTask, trace, viewAgents, viewOf } from "./views.ts";

type Shown = { details: Record<string, unknown>; text: string };
/** With a `rootKey`, an action sees only that conversation's work. */
type Action = (app: App, id: string, rootKey?: string) => Promise<Shown>;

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

export async function answerChat(app: App, scope: Scope, args: string): Promise<string> {
  const [, name = "status", id = ""] = /^(\S+)\s*(.*)$/s.exec(args.trim()) ?? [];
  if (!Object.hasOwn(actions, name) || (name !== "status" && !id))
    throw new UsageError("Use status [ID], trace ID, cancel ID or resume ID.");
  if ((name === "cancel" || name === "resume") && !scope.isOwner) throw new UsageError("Only the owner can do that.");
  // A list shows this chat's work even to the owner, since others may read along.
  return (await actions[name as keyof typeof actions](app, id, id && scope.isOwner ? undefined : scope.rootKey)).text;
}

export async function statusLines(app: App, scope: Scope): Promise<string[]> {
  const tasks = await listTasks(teamOf(app), scope.rootKey);
  return tasks.length > 0 ? [`Team tasks: ${tally(tasks)}.`] : [];
}

export function addTeamCommands(program: Command, app: App): void {
  const team = program.command("team").description("Show and steer delegated tasks");
  team
    .command("status [id]", { isDefault: true })
    .description("Show the agents and the latest tasks, or one task or graph")
    .action(async (id: string | undefined, _options, command: Command) => {
      const { details, text } = await actions.status(app, id ?? "", undefined);
      const agents = await viewAgents(app);
      print(command, { agents, ...details }, id ? text : `${agents.map(describeAgent).join("\n")}\n\n${text}`);
    });
  const descriptions = {
    trace: "Tell the story of a task or graph from the journal",
    cancel: "Stop a task or graph",
    resume: "Run again what did not complete in an ended task or graph",
  };
  for (const [name, description] of Object.entries(descriptions))
    team
      .command(`${name} <id>`)
      .description(description)
      .action(async (id: string, _options, command: Command) => {
        const { details, text } = await actions[name as keyof typeof descriptions](app, id, undefined);
        print(command, details, text);
      });
}

export async function checkTeam(app: App, config: HostConfig): Promise<Check[]> {
  const ids = agentIds(config);
  const mayDelegate = (from: string): boolean =>
    ids.some((to) => to !== from && !targetProblem(app, app.sessions.get(`agent:${from}:main`), to));
  const checks: Check[] = [
    ids.length === 1 || ids.some(mayDelegate)
      ? { name: "team", state: "works", detail: "tasks can be delegated" }
      : {
          name: "team",
          state: "partial",
          detail: "each agent may delegate only to itself",
          fix: "List the agents that one may start under agents.entries.ID.subagents.allowAgents.",
        },
  ];
  for (const agent of await viewAgents(app)) {
    const agentId = agent.id;
    if (agent.breaker === "open" || agent.health === "unhealthy")
      checks.push({
        name: "team health",
        state: "partial",
        agentId,
        detail: describeAgent(agent),
        fix: "Check its model and key. It is tried again by itself.",
      });
    if (process.platform !== "linux" && teamOf(app).settings(agentId).memoryLimit)
      checks.push({
        name: "team memory limit",
        state: "inactive",
        agentId,
        detail: "only Linux enforces team.memoryLimit",
      });
  }
  return checks;
}
