import { lazy } from "../../core/lib/index.ts";
import { defineExtension } from "../../core/sdk.ts";
import { statusLines } from "./src/chat.ts";
import { checkCompress } from "./src/doctor.ts";
import { captureCall, forgetCaptures, pruneCaptures } from "./src/gateway/capture.ts";
import { forgetViews, noteModelCall } from "./src/gateway/in-view.ts";
import { capOutput } from "./src/gateway/output-cap.ts";
import { noteCall, pruneRegret, regretMigration } from "./src/gateway/regret.ts";
import { pruneRenderings, renderingsTable } from "./src/proxy/renderings.ts";
import { compressSettings } from "./src/settings.ts";
import { compressTool } from "./src/tool.ts";

const compressCommand = lazy(() => import("./src/command.ts"));
const proxyCommand = lazy(() => import("./src/proxy/command.ts"));
const rewriter = lazy(() => import("./src/gateway/rewrite.ts"));

export const compress = defineExtension({
  id: "compress",
  description: "Shortens tool output on arrival, and keeps every original for the agent to fetch.",
  settings: compressSettings,
  skills: ["chela-compress"],
  migrations: [`${regretMigration};${renderingsTable}`],
  tools: [compressTool],
  mcp: {
    tools: [compressTool.name],
    instructions: "ctx_compress shortens long logs, JSON and diffs, and keeps the original.",
  },
  needs: ["archive", "capability", "dataDir", "db", "host", "rootDir", "sessions", "toolNames", "upkeep", "usage"],
  create: (cx) => ({
    stages: {
      call: (call) => captureCall(cx, call),
      decided: (call) => noteCall(cx, call),
      rewrite: async (result) => (await rewriter()).rewrite(cx, result),
      modelCall: (scope, call) => noteModelCall(cx, scope, call),
      compacted: ({ sessionKey }) => forgetViews(cx, sessionKey),
      transcriptEnd: ({ sessionKey }) => forgetViews(cx, sessionKey),
    },
    retention: {
      async forget(sessionKey) {
        forgetViews(cx, sessionKey);
        await forgetCaptures(cx, sessionKey);
      },
      async prune() {
        await pruneCaptures(cx);
        await pruneRegret(cx);
        await pruneRenderings(cx);
      },
    },
    async commands(program) {
      (await compressCommand()).addCompressCommand(program, cx);
      (await proxyCommand()).addProxyCommand(program, cx);
    },
    status: (scope, details) => statusLines(cx, scope, details),
    estimate: async (result) => (await rewriter()).estimate(cx, result),
    doctor: () => checkCompress(cx),
    setup: () => capOutput(cx),
  }),
});
