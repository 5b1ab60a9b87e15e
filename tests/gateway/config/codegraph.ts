import { fileURLToPath } from "node:url";

const tools = { codeMode: false, sandbox: { tools: { alsoAllow: ["codegraph_explore"] } } };

export default {
  config: {
    plugins: {
      load: { paths: [fileURLToPath(new URL("../../fixtures/sandbox-plugin", import.meta.url))] },
      entries: { "sandbox-plugin": { enabled: true } },
    },
    agents: { entries: { boxed: { sandbox: { mode: "all" }, tools } } },
  },
};
