import type { Check, Cx } from "../../../core/sdk.ts";
import { agentIds } from "../../../hosts/openclaw/rules/agents.ts";
import type { HostConfig } from "../../../hosts/openclaw/types.ts";
import { targetProblem } from "./gateway/access.ts";
import { teamOf } from "./gateway/team-of.ts";
import { describeAgent, viewAgents } from "./views.ts";

export async function checkTeam(
  cx: Cx<"capability" | "db" | "host" | "journal" | "redis" | "sessions">,
  config: HostConfig,
): Promise<Check[]> {
  const ids = agentIds(config);
  const mayDelegate = (from: string): boolean =>
    ids.some((to) => to !== from && !targetProblem(cx, cx.sessions.get(`agent:${from}:main`), to));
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
