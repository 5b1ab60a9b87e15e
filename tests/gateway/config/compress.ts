import { fileURLToPath } from "node:url";
import { DIRECT } from "../support/agents.ts";

const server = fileURLToPath(new URL("../fixtures/mcp-rows.mjs", import.meta.url));

export default {
  // What one test fetches must not change what the next one sees.
  settings: { compress: { learn: false } },
  config: {
    // Each session starts a server of its own, which should not outlive its test.
    mcp: { sessionIdleTtlMs: 5000, servers: { rows: { command: process.execPath, args: [server] } } },
    agents: {
      entries: {
        "no-retrieve": { ...DIRECT, tools: { deny: ["headroom_retrieve"] } },
        "strict-exec": { ...DIRECT, tools: { exec: { strictInlineEval: true } } },
      },
    },
  },
};
