import { lazy } from "../../core/lib/index.ts";
import { defineExtension } from "../../core/sdk.ts";
import { indexers, syntaxParser } from "./src/service/indexers.ts";
import { noteDelivered, sourceViews } from "./src/service/views.ts";
import { codegraphSettings } from "./src/settings.ts";
import { tools } from "./src/tools.ts";

const arrivals = lazy(() => import("./src/service/arrivals.ts"));
const commands = lazy(() => import("./src/commands.ts"));
const projects = lazy(() => import("./src/service/projects.ts"));
const syntax = lazy(() => import("./src/service/syntax.ts"));
const upkeep = lazy(() => import("./src/service/upkeep.ts"));

export const codegraph = defineExtension({
  id: "codegraph",
  description:
    "A code graph of 31 languages: who calls this, what a change reaches, and the source that answers a question",
  settings: codegraphSettings,
  skills: ["chela-codegraph"],
  tools,
  mcp: {
    tools: tools.map((tool) => tool.name),
    instructions:
      "Ask codegraph_explore before you grep or read, and codegraph_references or codegraph_impact before you change a symbol.",
  },
  needs: ["capability", "dataDir", "host", "rootDir", "sessions"],
  create: (cx) => ({
    stages: {
      async called(call) {
        if (call.kind === "write" || call.kind === "shell") (await upkeep()).noteCall(cx, call);
        if (call.kind === "shell" || call.paths.length > 0) (await arrivals()).startIndexing(cx, call);
      },
      inspect: async (result) => (await arrivals()).instructionsNotice(cx, result),
      delivered: (result) => noteDelivered(cx, result),
      modelCall: (scope, call) => sourceViews.noteModelCall(cx, scope, call),
      compacted: (scope) => sourceViews.forget(cx, scope.sessionKey),
    },
    provides: {
      newSyntaxError: async (path, before, after) => (await syntax()).newSyntaxError(cx, { path, before, after }),
      outline: async (scope, path) => (await upkeep()).outlineOf(cx, scope, path),
      symbolVersion: async (project, symbol, file) => (await upkeep()).versionOf(cx, project, symbol, file),
    },
    // An index belongs to a project, and to no conversation.
    retention: {
      forget: (sessionKey) => sourceViews.forget(cx, sessionKey),
      prune: async () => (await projects()).pruneIndexes(cx),
    },
    service: () => () => {
      cx.state(indexers).clear();
      cx.state(syntaxParser).child?.stop();
    },
    status: async (scope) => (await upkeep()).statusOf(cx, scope),
    commands: async (program) => (await commands()).addCommands(program, cx),
  }),
});
