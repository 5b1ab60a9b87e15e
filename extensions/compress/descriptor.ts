import type { Extension } from "../../core/contract/extension.ts";
import { lazy } from "../../core/lib/lazy.ts";
import { statusLines } from "./src/chat.ts";
import { addCompressCommand } from "./src/command.ts";
import { checkCompress } from "./src/doctor.ts";
import { captureCall, forgetCaptures, pruneCaptures } from "./src/gateway/capture.ts";
import { forgetViews, noteModelCall } from "./src/gateway/in-view.ts";
import { capOutput } from "./src/gateway/output-cap.ts";
import { noteCall, pruneRegret, regretMigration } from "./src/gateway/regret.ts";
import { addProxyCommand } from "./src/proxy/command.ts";
import { pruneRenderings, renderingsTable } from "./src/proxy/renderings.ts";
import { compressSettings } from "./src/settings.ts";
import { compressTool } from "./src/tool.ts";

const rewriter = lazy(() => import("./src/gateway/rewrite.ts"));

export const compress: Extension = {
  id: "compress",
  description: "Shortens tool output on arrival, and keeps every original for the agent to fetch.",
  settings: [compressSettings],
  skills: ["chela-compress"],
  migrations: [`${regretMigration};${renderingsTable}`],
  tools: [compressTool],
  mcp: {
    tools: [compressTool.name],
    instructions: "ctx_compress shortens long logs, JSON and diffs, and keeps the original.",
  },
  stages: {
    call: captureCall,
    decided: noteCall,
    rewrite: async (app, result) => (await rewriter()).rewrite(app, result),
    modelCall: noteModelCall,
  },
  commands(program, app) {
    addCompressCommand(program, app);
    addProxyCommand(program, app);
  },
  status: statusLines,
  estimate: async (app, result) => (await rewriter()).estimate(app, result),
  doctor: checkCompress,
  setup: capOutput,
  attach(app, api) {
    api.on("after_compaction", (_event, { sessionKey }) => forgetViews(app, sessionKey));
  },
  async forget(app, sessionKey) {
    forgetViews(app, sessionKey);
    await forgetCaptures(app, sessionKey);
  },
  async prune(app) {
    await pruneCaptures(app);
    await pruneRegret(app);
    await pruneRenderings(app);
  },
};
