export default {
  settings: {
    // Several gateways may run on one machine.
    board: { port: 0 },
    profiles: { watcher: { guard: { observeOnly: true } }, thinker: { guard: { approvalSeconds: 1 } } },
  },
  // The host drops the thinking of a model that is not set to think.
  models: { thinking: { reasoning: true, cost: { input: 3, output: 15, cacheRead: 0, cacheWrite: 0 } } },
  config: {
    agents: {
      entries: {
        thinker: { model: "rig/thinking", thinkingDefault: "low", heartbeat: { every: "24h", target: "none" } },
        watcher: { model: "rig/scripted" },
      },
    },
  },
};
