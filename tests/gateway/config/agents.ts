import { MODELS } from "../../../scripts/rig/providers.ts";
import { DIRECT } from "../support/agents.ts";

export default {
  // With this many agents, the host's skill watcher and its trace of each run take a quarter of the suite's time.
  env: { OPENCLAW_TRAJECTORY: "0" },
  config: {
    skills: { load: { watch: false } },
    agents: {
      defaults: { model: { primary: MODELS.anthropic } },
      entries: { main: { default: true }, direct: DIRECT, coder: { ...DIRECT, tools: { codeMode: true } } },
    },
  },
};
