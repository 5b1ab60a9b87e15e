import { lazy } from "../../core/lib/index.ts";
import type { Extension } from "../../core/sdk.ts";
import { codegraphSettings } from "./src/settings.ts";
import { tools } from "./src/tools.ts";

const CHANGES_FILES = new Set(["write", "edit", "apply_patch", "exec"]);
const projects = () => import("./src/service/projects.ts");
const upkeep = lazy(() => import("./src/service/upkeep.ts"));

export const codegraph: Extension = {
  id: "codegraph",
  description:
    "A code graph of 31 languages: who calls this, what a change reaches, and the source that answers a question",
  settings: [codegraphSettings],
  skills: ["chela-codegraph"],
  tools,
  mcp: {
    tools: tools.map((tool) => tool.name),
    instructions:
      "Ask codegraph_explore before you grep or read, and codegraph_callers or codegraph_impact before you change a symbol.",
  },
  stages: {
    called(cx, call) {
      if (CHANGES_FILES.has(call.tool)) cx.faults.background(upkeep().then(({ noteCall }) => noteCall(cx, call)));
    },
  },
  offers: (cx) => ({
    outline: async (scope, path) => (await upkeep()).outlineOf(cx, scope, path),
    symbolVersion: async (project, symbol, file) => (await upkeep()).versionOf(cx, project, symbol, file),
  }),
  commands: async (program, cx) => (await import("./src/commands.ts")).addCommands(program, cx),
  status: async (cx, scope) => (await upkeep()).statusOf(cx, scope),
  prune: async (cx) => (await projects()).pruneIndexes(cx),
  async service(cx) {
    const { clientsOf } = await projects();
    return () => {
      for (const client of clientsOf(cx).values()) client.stop();
      clientsOf(cx).clear();
    };
  },
};
