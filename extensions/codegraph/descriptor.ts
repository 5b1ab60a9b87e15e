import type { Extension } from "../../core/contract/extension.ts";
import { lazy } from "../../core/lib/lazy.ts";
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
    called(app, call) {
      if (CHANGES_FILES.has(call.tool))
        app.faults.background(
          "codegraph",
          upkeep().then(({ noteCall }) => noteCall(app, call)),
        );
    },
  },
  offers: (app) => ({
    outline: async (scope, path) => (await upkeep()).outlineOf(app, scope, path),
    symbolVersion: async (project, symbol, file) => (await upkeep()).versionOf(app, project, symbol, file),
  }),
  commands: async (program, app) => (await import("./src/commands.ts")).addCommands(program, app),
  status: async (app, scope) => (await upkeep()).statusOf(app, scope),
  prune: async (app) => (await projects()).pruneIndexes(app),
  async service(app) {
    const { clientsOf } = await projects();
    return () => {
      for (const client of clientsOf(app).values()) client.stop();
      clientsOf(app).clear();
    };
  },
};
