export default {
  // Several gateways may run on one machine.
  settings: { board: { port: 0 } },
  // The host drops the thinking of a model that is not set to think.
  models: { thinking: { reasoning: true } },
  config: { agents: { entries: { thinker: { model: "rig/thinking", thinkingDefault: "low" } } } },
};
