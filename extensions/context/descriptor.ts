import type { Extension } from "../../core/sdk.ts";
import { attachEngine } from "./src/engine/slot.ts";
import { stages } from "./src/engine/stages.ts";
import { eraseFromSessions, findSession, forgetIdleSessions, forgetSession, migrations } from "./src/history/store.ts";
import { doctor, setup } from "./src/report/setup.ts";
import { addCommands, chat, status, tools } from "./src/report/surfaces.ts";
import { contextSettings } from "./src/settings.ts";

const IDLE_MS = 180 * 86_400_000;

export const context: Extension = {
  id: "context",
  description: "A context engine for long sessions: it keeps the user's words, spares the cache and archives the rest.",
  settings: [contextSettings],
  skills: ["chela-context"],
  migrations,
  tools,
  stages,
  chat: [chat],
  commands: addCommands,
  offers: (cx) => ({ pressure: (sessionKey) => findSession(cx, sessionKey)?.readings ?? [] }),
  status,
  doctor,
  setup,
  attach: attachEngine,
  forget: forgetSession,
  erase: eraseFromSessions,
  prune: (cx) => forgetIdleSessions(cx, cx.now() - IDLE_MS),
};
