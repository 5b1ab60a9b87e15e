import type { Extension } from "../../core/sdk.ts";
import { answerChat, statusLines } from "./src/chat.ts";
import { addTeamCommands } from "./src/commands.ts";
import { checkTeam } from "./src/doctor.ts";
import { stages, watchTraffic } from "./src/gateway/stages.ts";
import { liveOf, teamOf } from "./src/gateway/team-of.ts";
import { watchTools } from "./src/gateway/tool-limits.ts";
import { teamSettings } from "./src/settings.ts";
import { eraseFromTeam, migrations } from "./src/storage/sqlite-store.ts";
import { listTasks } from "./src/tasks/control.ts";
import { forget, prune } from "./src/tasks/retention.ts";
import { teamAgents } from "./src/tools/agents.ts";
import { sendAsync, spawnDag, teamTask } from "./src/tools/delegation.ts";
import { broadcast, teamMessage } from "./src/tools/messaging.ts";
import { sharedState } from "./src/tools/state.ts";
import { viewOf } from "./src/views.ts";

export const team: Extension = {
  id: "team",
  description: "Runs durable task graphs across agents, with fallback, health, quotas and worktrees.",
  settings: [teamSettings],
  skills: ["chela-team"],
  migrations,
  tools: [sendAsync, spawnDag, broadcast, teamTask, teamMessage, teamAgents, sharedState],
  stages,
  chat: [
    {
      name: "team",
      usage: "[status|trace|cancel|resume] [ID]",
      description: "Show or steer this chat's delegated tasks",
      run: answerChat,
    },
  ],
  commands: addTeamCommands,
  offers: (cx) => ({
    delegatedTasks: async (sessionKey) =>
      (await listTasks(teamOf(cx), sessionKey && cx.sessions.get(sessionKey).rootKey)).map(viewOf),
  }),
  status: statusLines,
  doctor: checkTeam,
  service: async (cx, api) => (await import("./src/gateway/runner.ts")).startDaemon(cx, api),
  attach(cx, api) {
    watchTraffic(cx, api);
    watchTools(cx, api);
  },
  async forget(cx, sessionKey) {
    await forget(teamOf(cx), sessionKey);
    liveOf(cx).kick?.();
  },
  erase: eraseFromTeam,
  prune: (cx) => prune(teamOf(cx)),
};
