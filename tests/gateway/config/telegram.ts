export default { telegram: true, config: { agents: { entries: { renewed: {} } } } };
