// Stands in for the release's `index.js`, and times everything that the host calls in Chela during a turn.
import chela from "./dist/bundle/plugin.js";

globalThis[Symbol.for("chela.bench.hookTimes")] ??= { open: {}, calls: [] };
const times = globalThis[Symbol.for("chela.bench.hookTimes")];

/** Until the promise settles, so waiting for the disk or for a worker counts too. */
function timed(name, handler) {
  return (...args) => {
    const start = performance.now();
    const stop = () => {
      times.open[name] = (times.open[name] ?? 0) + performance.now() - start;
    };
    const result = handler(...args);
    if (result instanceof Promise) return result.finally(stop);
    stop();
    return result;
  };
}

function timedEngine(engine) {
  const members = Object.entries(engine);
  return Object.fromEntries(
    members.map(([name, each]) => [name, typeof each === "function" ? timed(name, each) : each]),
  );
}

export default {
  ...chela,
  register(api) {
    const wrapped = {
      on: (name, handler, options) => api.on(name, timed(name, handler), options),
      registerTool: (factory, options) => api.registerTool(timed("tools", factory), options),
      registerAgentToolResultMiddleware: (handler, options) =>
        api.registerAgentToolResultMiddleware(timed("middleware", handler), options),
      registerContextEngine: (id, factory) =>
        api.registerContextEngine(
          id,
          timed("engine", async (...args) => timedEngine(await factory(...args))),
        ),
    };
    chela.register(new Proxy({}, { get: (_, name) => wrapped[name] ?? api[name] }));
    if (api.registrationMode === "cli-metadata") return;
    api.on("model_call_ended", () => {
      times.calls.push(times.open);
      times.open = {};
    });
    api.registerGatewayMethod("rig.hookTimes", ({ respond }) => respond(true, { calls: times.calls.splice(0) }));
  },
};
