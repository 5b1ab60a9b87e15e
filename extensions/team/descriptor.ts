import { lazy } from "../../core/lib/index.ts";
import { defineExtension } from "../../core/sdk.ts";
import { answerChat, failedLines, statusLines } from "./src/chat.ts";
import { checkTeam } from "./src/doctor.ts";
import { stagesOf } from "./src/gateway/stages.ts";
import { liveOf, teamOf } from "./src/gateway/team-of.ts";
import { teamSettings } from "./src/settings.ts";
import { eraseFromTeam, migrations } from "./src/storage/sqlite-store.ts";
import { listTasks } from "./src/tasks/control.ts";
import { forget, prune } from "./src/tasks/retention.ts";
import { teamAgents } from "./src/tools/agents.ts";
import { sendAsync, spawnDag, teamTask } from "./src/tools/delegation.ts";
import { broadcast, teamMessage } from "./src/tools/messaging.ts";
import { sharedState } from "./src/tools/state.ts";
import { viewsOf } from "./src/views.ts";

const commands = lazy(() => import("./src/commands.ts"));
const runner = lazy(() => import("./src/gateway/runner.ts"));

export const team = defineExtension({
  id: "team",
  description: "Runs durable task graphs across agents, with fallback, health, quotas and worktrees.",
  settings: teamSettings,
  skills: ["chela-team"],
  migrations,
  tools: [sendAsync, spawnDag, broadcast, teamTask, teamMessage, teamAgents, sharedState],
  needs: ["capability", "db", "host", "journal", "redis", "rootDir", "sessions"],
  create: (cx) => ({
    stages: stagesOf(cx),
    provides: {
      async delegatedTasks(sessionKey) {
        const tasks = await listTasks(teamOf(cx), sessionKey && cx.sessions.get(sessionKey).rootKey);
        return viewsOf(tasks, tasks, cx.now());
      },
    },
    retention: {
      async forget(sessionKey) {
        await forget(teamOf(cx), sessionKey);
        liveOf(cx).kick?.();
      },
      prune: () => prune(teamOf(cx)),
      erase: eraseFromTeam,
    },
    service: async () => (await runner()).startDaemon(cx),
    chat: [
      {
        name: "team",
        usage: "[tell|cancel|resume|trace] [NAME] [MESSAGE]",
        description: "Show or steer this chat's delegated tasks",
        zh: "查看或指挥本对话委派的任务",
        run: (scope, args) => answerChat(cx, scope, args),
      },
    ],
    status: (scope) => statusLines(cx, scope),
    digest: (selection, say) => failedLines(cx, selection, say),
    commands: async (program) => (await commands()).addTeamCommands(program, cx),
    doctor: () => checkTeam(cx),
  }),
});
