export default {
  models: { "for-writer": {}, "for-critic": {} },
  config: { agents: { entries: { writer: {}, critic: {} } } },
};
