import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { call, webSession } from "../gateway/shared.ts";

const suite = fileURLToPath(new URL("../gateway/fixtures/suite.mjs", import.meta.url));
const RUNS = { "143 KB": 2550, "20 MB": 345_000 };

/** The same long runs that fail, for the stock host and for Chela. */
export async function expectVerdicts(gateway, agent) {
  for (const [size, count] of Object.entries(RUNS)) {
    const run = call("exec", { command: `node ${suite} ${count} 0 'a=1&b=2' # top, kill`, yieldMs: 120_000 });
    const [text] = (await gateway.play(webSession(agent), "Do the tests pass?", [run])).results;
    expect.soft(text.slice(-1500), `${agent}, ${size}`).toContain(`1 failed | ${count - 1} passed`);
    expect.soft(text.slice(-1500), `${agent}, ${size}`).toContain("exited with code 3");
  }
}
