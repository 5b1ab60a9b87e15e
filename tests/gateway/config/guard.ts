// Guard's tests set modes and budgets per conversation, so they need only a model with a price.
export default {
  models: { priced: { cost: { input: 10, output: 10, cacheRead: 0, cacheWrite: 0 } } },
  config: { agents: { entries: { spender: { model: "rig/priced" } } } },
};
