import { bindingFor } from "../../../scripts/rig/telegram.ts";

export default { telegram: true, config: { bindings: [bindingFor("coder")] } };
