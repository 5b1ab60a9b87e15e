export default { config: { agents: { entries: { keeper: {} } } } };
