// Guard's tests set modes and budgets per conversation, and need a model with a price.
export default {
  models: { priced: { cost: { input: 10, output: 10, cacheRead: 0, cacheWrite: 0 } } },
  // Nobody presses a button for `ruled`, so its questions are soon held.
  settings: { profiles: { ruled: { guard: { approvalSeconds: 1 } } } },
  config: { agents: { entries: { spender: { model: "rig/priced" }, ruled: {} } } },
};
