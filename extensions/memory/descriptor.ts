import type { Extension } from "../../core/contract/extension.ts";
import { lazy } from "../../core/lib/lazy.ts";
import { memorySettings } from "./src/settings.ts";
import { migrations } from "./src/store/migrations.ts";
import { graphMemory } from "./src/tool.ts";
import { noteReply } from "./src/turn/state.ts";
import { supplementFor } from "./src/turn/supplement.ts";

const prompt = lazy(() => import("./src/turn/prompt.ts"));
const offer = lazy(() => import("./src/turn/offer.ts"));
const capture = lazy(() => import("./src/turn/capture.ts"));

export const memory: Extension = {
  id: "memory",
  description: "Keeps facts, corrections, decisions and past conversations, and finds them again without a model.",
  settings: [memorySettings],
  skills: ["graph-memory", "graph-memory-persona", "graph-memory-task"],
  migrations,
  tools: [graphMemory],
  mcp: {
    tools: [graphMemory.name],
    instructions: 'graph_memory keeps facts and decisions across sessions; its action "help" lists every form.',
  },
  stages: {
    instructions: async (app, scope) => (await prompt()).personaPrompt(app, scope),
    note: async (app, scope, budget) => (await offer()).offerRecall(app, scope, budget),
    message: noteReply,
    turnEnd: async (app, scope) => (await capture()).afterTurn(app, scope),
  },
  chat: [
    {
      name: "memory",
      description: "What was recalled in this chat, and why",
      run: async (app, scope) => (await import("./src/chat.ts")).recallReport(app, scope),
    },
  ],
  commands: async (program, app) => (await import("./src/commands/commands.ts")).addMemoryCommands(program, app),
  offers: (app) => ({ pinnedFacts: async (scope) => (await prompt()).pinnedFacts(app, scope) }),
  attach: (app, api) => api.registerMemoryCorpusSupplement(supplementFor(app)),
  status: async (app, scope) => (await import("./src/chat.ts")).statusLines(app, scope),
  report: async (app, filter) => (await import("./src/report.ts")).recallTotals(app, filter),
  doctor: async (app, config) => (await import("./src/doctor.ts")).checkMemory(app, config),
  forget: async (app, sessionKey) => (await import("./src/graph/upkeep.ts")).forgetSession(app, sessionKey),
  prune: async (app) => (await import("./src/graph/upkeep.ts")).pruneOld(app),
};
