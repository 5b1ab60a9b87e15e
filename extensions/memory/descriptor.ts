import { lazy } from "../../core/lib/index.ts";
import type { Extension } from "../../core/sdk.ts";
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
    instructions: async (cx, scope) => (await prompt()).personaPrompt(cx, scope),
    note: async (cx, scope, budget) => (await offer()).offerRecall(cx, scope, budget),
    message: noteReply,
    turnEnd: async (cx, scope) => (await capture()).afterTurn(cx, scope),
  },
  chat: [
    {
      name: "memory",
      description: "What was recalled in this chat, and why",
      run: async (cx, scope) => (await import("./src/chat.ts")).recallReport(cx, scope),
    },
  ],
  commands: async (program, cx) => (await import("./src/commands/commands.ts")).addMemoryCommands(program, cx),
  offers: (cx) => ({ pinnedFacts: async (scope) => (await prompt()).pinnedFacts(cx, scope) }),
  attach: (cx, api) => api.registerMemoryCorpusSupplement(supplementFor(cx)),
  status: async (cx, scope) => (await import("./src/chat.ts")).statusLines(cx, scope),
  report: async (cx, filter) => (await import("./src/report.ts")).recallTotals(cx, filter),
  doctor: async (cx, config) => (await import("./src/doctor.ts")).checkMemory(cx, config),
  forget: async (cx, sessionKey) => (await import("./src/graph/upkeep.ts")).forgetSession(cx, sessionKey),
  prune: async (cx) => (await import("./src/graph/upkeep.ts")).pruneOld(cx),
};
