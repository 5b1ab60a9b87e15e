import { MODELS } from "../../../scripts/rig/providers.ts";

export default { models: { [MODELS.anthropic]: {} } };
