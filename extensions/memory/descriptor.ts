import { lazy } from "../../core/lib/index.ts";
import { defineExtension } from "../../core/sdk.ts";
import { memorySettings } from "./src/settings.ts";
import { migrations } from "./src/store/migrations.ts";
import { graphMemory } from "./src/tool.ts";
import { COMPACTED_AT, noteReply } from "./src/turn/state.ts";
import { refusalToStore } from "./src/turn/suspect.ts";

const prompt = lazy(() => import("./src/turn/prompt.ts"));
const offer = lazy(() => import("./src/turn/offer.ts"));
const capture = lazy(() => import("./src/turn/capture.ts"));
const corpus = lazy(() => import("./src/search/corpus.ts"));
const upkeep = lazy(() => import("./src/graph/upkeep.ts"));
const chat = lazy(() => import("./src/chat.ts"));
const commands = lazy(() => import("./src/commands/commands.ts"));
const report = lazy(() => import("./src/report.ts"));
const doctor = lazy(() => import("./src/doctor.ts"));

export const memory = defineExtension({
  id: "memory",
  description: "Keeps facts, corrections, decisions and past conversations, and finds them again without a model.",
  settings: memorySettings,
  skills: ["graph-memory", "graph-memory-persona", "graph-memory-task"],
  migrations,
  tools: [graphMemory],
  mcp: {
    tools: [graphMemory.name],
    instructions: 'graph_memory keeps facts and decisions across sessions; its action "help" lists every form.',
  },
  needs: ["capability", "dataDir", "db", "host", "journal", "notes", "sessions", "upkeep"],
  create: (cx) => ({
    stages: {
      instructions: async (scope) => (await prompt()).instructions(cx, scope),
      note: async (scope, budget) => (await offer()).offerRecall(cx, scope, budget),
      notesArePrivate: true,
      // Before the guard's question reaches the owner, since the tool would refuse whatever they answer.
      call({ scope, tool, params }) {
        const block = tool === graphMemory.name && refusalToStore(cx, scope, params.action, params.params);
        return block ? { block } : undefined;
      },
      compacted: (scope) => cx.sessions.store(scope.sessionKey, COMPACTED_AT, String(cx.now())),
      decided({ scope, tool, via }) {
        if (tool === graphMemory.name) cx.notes.keepPrivate(scope, via === "direct" ? tool : null);
      },
      message: (scope, message) => noteReply(cx, scope, message),
      turnEnd: async (scope) => (await capture()).afterTurn(cx, scope),
    },
    corpus: {
      name: "graph",
      search: async (...args) => (await corpus()).searchCorpus(cx, ...args),
      read: async (...args) => (await corpus()).readCorpus(cx, ...args),
    },
    provides: { pinnedFacts: async (scope) => (await prompt()).pinnedFacts(cx, scope) },
    retention: {
      forget: async (sessionKey) => (await upkeep()).forgetSession(cx, sessionKey),
      prune: async () => (await upkeep()).pruneOld(cx),
    },
    chat: [
      {
        name: "memory",
        usage: "[search|correct|forget|erase WORDS]",
        description: "Your card and what was recalled; find, correct or forget a memory",
        zh: "查看、搜索、更正或忘记记忆",
        run: async (scope, args) => (await chat()).memoryCommand(cx, scope, args),
      },
    ],
    status: async (scope, details) => (await chat()).statusLines(cx, scope, details),
    commands: async (program) => (await commands()).addMemoryCommands(program, cx),
    report: async (selection) => (await report()).recallTotals(cx, selection),
    doctor: async () => (await doctor()).checkMemory(cx),
  }),
});
