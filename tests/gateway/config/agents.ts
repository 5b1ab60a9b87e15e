import { MODELS } from "../../../scripts/rig/providers.ts";
import { DIRECT } from "../support/agents.ts";

export default {
  config: {
    agents: {
      defaults: { model: { primary: MODELS.anthropic } },
      entries: { main: { default: true }, direct: DIRECT, coder: { ...DIRECT, tools: { codeMode: true } } },
    },
  },
};
