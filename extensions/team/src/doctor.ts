import type { Check, Cx } from "../../../core/sdk.ts";
import { targetProblem } from "./gateway/access.ts";
import { teamOf } from "./gateway/team-of.ts";
import { describeAgent, viewAgents } from "./views.ts";

export async function checkTeam(
  cx: Cx<"capability" | "db" | "host" | "journal" | "redis" | "sessions">,
): Promise<Check[]> {
  const ids = cx.host.agents.ids();
  const mayDelegate = (from: string): boolean =>
    ids.some((to) => to !== from && !targetProblem(cx, cx.sessions.get(cx.host.keys.of(from)), to));
  const checks: Check[] = [
    ids.length === 1 || ids.some(mayDelegate)
      ? { name: "team", state: "works", detail: "tasks can be delegated" }
      : {
          name: "team",
          state: "partial",
          detail: "each agent may delegate only to itself",
          fix: `List the agents that one may start under ${cx.host.delegation.settingOf("ID")}.`,
        },
  ];
  for (const agent of await viewAgents(cx)) {
    const agentId = agent.id;
    if (agent.breaker === "open" || agent.health === "unhealthy")
      checks.push({
        name: "team health",
        state: "partial",
        agentId,
        detail: describeAgent(agent),
        fix: "Check its model and key. It is tried again by itself.",
      });
    if (process.platform !== "linux" && teamOf(cx).settings(agentId).memoryLimit)
      checks.push({
        name: "team memory limit",
        state: "inactive",
        agentId,
        detail: "only Linux enforces team.memoryLimit",
      });
  }
  return checks;
}
