import { expect, it } from "vitest";
import { run, say, start } from "../fixtures/script.ts";

const OLLAMA = { api: "ollama", provider: "ollama", model: "qwen3" };

async function work(options, turns = 20) {
  const { host, seen } = start({ window: 128_000, answeredBy: OLLAMA, ...options });
  for (let i = 0; i < turns; i++) await host.turn(`Request ${i}`, [run(`job${i}`, 200), say("Ok.")]);
  return { host, seen, window: host.engine.windowTokens };
}

it("plans for the window of a server that cuts prompts in silence, until the config names another", async () => {
  let cuts = 0;
  const report = (tokens) => {
    if (tokens > 16_000) cuts++;
    return Math.min(tokens, 16_000);
  };
  const { host, seen, window } = await work({ report });
  expect(window).toBeGreaterThan(14_000);
  expect(window).toBeLessThan(19_000);
  expect(cuts).toBeLessThanOrEqual(3);
  expect(seen()).toContain("Request 0");

  host.options.window = 64_000;
  await host.turn("Now?", [say("Ok.")]);
  expect(host.engine.windowTokens).toBe(64_000);
});

it("plans for the window of a server that refuses them", async () => {
  const { host, window } = await work({ realWindow: 16_000 });
  expect(host.overflows).toBe(1);
  expect(window).toBeLessThan(18_000);
});

it.each([
  ["counts fewer tokens than the estimate", { report: (tokens) => Math.round(tokens * 0.6) }],
  ["reports only what it had not cached", { overhead: 8000, report: (tokens) => (tokens < 8100 ? tokens : 2200) }],
  ["is not Ollama", { answeredBy: {}, report: (tokens) => Math.min(tokens, 16_000) }],
])("believes the config when the server %s", async (_, options) => {
  expect((await work(options, 12)).window).toBe(128_000);
});
