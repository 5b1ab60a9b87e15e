import { DAY_MS, lazy } from "../../core/lib/index.ts";
import { defineExtension } from "../../core/sdk.ts";
import { stagesOf } from "./src/engine/stages.ts";
import { eraseFromSessions, findSession, forgetIdleSessions, forgetSession, migrations } from "./src/history/store.ts";
import { tools } from "./src/report/tools.ts";
import { contextSettings } from "./src/settings.ts";

const IDLE_MS = 180 * DAY_MS;

const engine = lazy(() => import("./src/engine/engine.ts"));
const answers = lazy(() => import("./src/report/answers.ts"));
const command = lazy(() => import("./src/report/command.ts"));

export const context = defineExtension({
  id: "context",
  description: "A context engine for long sessions: it keeps the user's words, spares the cache and archives the rest.",
  settings: contextSettings,
  skills: ["chela-context"],
  migrations,
  tools,
  needs: ["archive", "capability", "db", "host", "journal", "notes", "sessions", "usage"],
  create: (cx) => ({
    history: async () => (await engine()).historyKeeper(cx),
    stages: stagesOf(cx),
    provides: { pressure: (sessionKey) => findSession(cx, sessionKey)?.readings ?? [] },
    retention: {
      forget: (sessionKey) => forgetSession(cx, sessionKey),
      erase: (erasure) => eraseFromSessions(cx, erasure),
      prune: () => forgetIdleSessions(cx, cx.now() - IDLE_MS),
    },
    chat: [
      {
        name: "context",
        usage: "[details]",
        description: "How full this conversation is",
        zh: "查看对话已用多少空间",
        run: async (scope, args) => (await answers()).chatAnswer(cx, scope, args),
      },
    ],
    status: async (scope, details) => (await answers()).status(cx, scope, details),
    commands: async (program) => (await command()).addCommand(program, cx),
    doctor: async () => (await answers()).checks(cx),
    setup: ({ flags, say }) => cx.host.slots.claimHistory(flags.replaceContextEngine === true, say),
  }),
});
