// Several gateways may run on one machine.
export default { settings: { board: { port: 0 } } };
