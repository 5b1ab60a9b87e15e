import { MODELS } from "../../../scripts/rig/providers.ts";

const small = { contextWindow: 40_000, maxTokens: 2000 };
const agents = {
  "story-anthropic": ["anthropic/claude-fable-5-1", small],
  "story-openai": [MODELS.openai, small],
  "story-google": [MODELS.google, small],
  "story-ollama": [MODELS.ollama, small],
  "small-server": ["ollama/small-server", { contextWindow: 128_000, serverWindow: 24_000 }],
  "old-server": ["ollama/old-server", { contextWindow: 128_000, serverWindow: 24_000 }],
  "unbound-thinking": ["anthropic/claude-opus-4-8", small],
};
const entries = Object.entries(agents).map(([id, [model]]) => [id, { model, thinkingDefault: "low" }]);

export default {
  models: { [MODELS.anthropic]: {}, ...Object.fromEntries(Object.values(agents)) },
  config: { agents: { entries: Object.fromEntries(entries) } },
};
