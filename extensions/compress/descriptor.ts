import { lazy } from "../../core/lib/index.ts";
import type { Extension } from "../../core/sdk.ts";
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
    rewrite: async (cx, result) => (await rewriter()).rewrite(cx, result),
    modelCall: noteModelCall,
  },
  commands(program, cx) {
    addCompressCommand(program, cx);
    addProxyCommand(program, cx);
  },
  status: statusLines,
  estimate: async (cx, result) => (await rewriter()).estimate(cx, result),
  doctor: checkCompress,
  setup: capOutput,
  attach(cx, api) {
    api.on("after_compaction", (_event, { sessionKey }) => forgetViews(cx, sessionKey));
  },
  async forget(cx, sessionKey) {
    forgetViews(cx, sessionKey);
    await forgetCaptures(cx, sessionKey);
  },
  async prune(cx) {
    await pruneCaptures(cx);
    await pruneRegret(cx);
    await pruneRenderings(cx);
  },
};
