export default {
  config: {
    agents: { entries: { main: { default: true }, coder: { tools: { codeMode: true } } } },
  },
};
