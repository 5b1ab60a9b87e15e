import type { Part } from "../part.ts";

export default {
  title: "Team: a graph is checked whole before anything starts",
  async run({ ask, command }) {
    const tasks = [
      { id: "fix", agentId: "main", prompt: "Fix the cart's total.", dependsOn: ["review"] },
      { id: "review", agentId: "main", prompt: "Review the fix.", dependsOn: ["fix"] },
    ];
    await ask("Show me the team, and what happens to a plan whose two steps wait for each other.", [
      { toolCalls: [{ name: "tool_call", arguments: { id: "team_agents", args: {} } }] },
      { toolCalls: [{ name: "tool_call", arguments: { id: "sessions_spawn_dag", args: { tasks } } }] },
      { text: "That plan has a cycle, so none of it was started." },
    ]);
    await command("/chela team");
  },
} satisfies Part;
