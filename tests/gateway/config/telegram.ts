import { bindingFor } from "../../../scripts/rig/telegram.ts";

export default {
  telegram: true,
  config: { agents: { entries: { renewed: {} } }, bindings: ["coder", "renewed"].map(bindingFor) },
};
