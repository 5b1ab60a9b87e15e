import { fileURLToPath } from "node:url";

const minimal = { profile: "minimal", alsoAllow: ["read", "headroom_retrieve"] };

export default {
  models: {
    "window-32k": { contextWindow: 32_000 },
    "window-16k": { contextWindow: 16_000, maxTokens: 2000 },
    "window-4k": { contextWindow: 4000, maxTokens: 500 },
  },
  config: {
    plugins: {
      slots: { contextEngine: "chela" },
      load: { paths: [fileURLToPath(new URL("../../fixtures/note-plugin", import.meta.url))] },
      entries: { "note-plugin": { enabled: true, hooks: { allowConversationAccess: true } } },
    },
    channels: { telegram: { dms: { 777: { historyLimit: 2 } } } },
    agents: {
      defaults: { compaction: { memoryFlush: { enabled: false } } },
      entries: {
        "context-beats": { heartbeat: { every: "24h", target: "none" } },
        "context-32k": { model: "rig/window-32k" },
        "context-16k": { model: "rig/window-16k", tools: minimal, skills: [] },
        "context-4k": { model: "rig/window-4k", tools: minimal, skills: [] },
      },
    },
  },
};
