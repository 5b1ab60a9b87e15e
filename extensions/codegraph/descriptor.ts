import { lazy } from "../../core/lib/index.ts";
import { defineExtension } from "../../core/sdk.ts";
import { indexers } from "./src/service/indexers.ts";
import { codegraphSettings } from "./src/settings.ts";
import { tools } from "./src/tools.ts";

const commands = lazy(() => import("./src/commands.ts"));
const projects = lazy(() => import("./src/service/projects.ts"));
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
      "Ask codegraph_explore before you grep or read, and codegraph_callers or codegraph_impact before you change a symbol.",
  },
  needs: ["capability", "dataDir", "host", "rootDir", "sessions"],
  create: (cx) => ({
    stages: {
      called: (call) =>
        call.kind === "write" || call.kind === "shell"
          ? upkeep().then(({ noteCall }) => noteCall(cx, call))
          : undefined,
    },
    provides: {
      outline: async (scope, path) => (await upkeep()).outlineOf(cx, scope, path),
      symbolVersion: async (project, symbol, file) => (await upkeep()).versionOf(cx, project, symbol, file),
    },
    // An index belongs to a project, and to no conversation.
    retention: { forget() {}, prune: async () => (await projects()).pruneIndexes(cx) },
    service: () => () => cx.state(indexers).clear(),
    status: async (scope) => (await upkeep()).statusOf(cx, scope),
    commands: async (program) => (await commands()).addCommands(program, cx),
  }),
});
