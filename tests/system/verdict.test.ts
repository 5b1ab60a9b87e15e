import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { startWithChela } from "../../scripts/rig/chela.ts";
import { Gateway } from "../../scripts/rig/gateway.ts";
import { call, newSession } from "../gateway/shared.ts";

const suite = fileURLToPath(new URL("../gateway/fixtures/suite.mjs", import.meta.url));
// The commands of `strict` may not be wrapped.
const config = {
  agents: { entries: { main: { default: true }, strict: { tools: { exec: { strictInlineEval: true } } } } },
};
const RUNS = { "143 KB": 2550, "20 MB": 345_000 };

it.each([
  ["the stock host", () => Gateway.start({ config })],
  ["Chela", () => startWithChela({ config, setup: [["chela", "setup", "--yes"]] })],
])("%s shows the verdict of a long run that fails", async (_name, start) => {
  const gateway = await start();
  onTestFinished(() => gateway.stop());
  for (const agent of ["main", "strict"]) {
    for (const [size, count] of Object.entries(RUNS)) {
      const run = call("exec", { command: `node ${suite} ${count} 0 'a=1&b=2' # top, kill`, yieldMs: 120_000 });
      const [text] = (await gateway.play(newSession(agent), "Do the tests pass?", [run])).results;
      expect.soft(text.slice(-1500), `${agent}, ${size}`).toContain(`1 failed | ${count - 1} passed`);
      expect.soft(text.slice(-1500), `${agent}, ${size}`).toContain("exited with code 3");
    }
  }
});
