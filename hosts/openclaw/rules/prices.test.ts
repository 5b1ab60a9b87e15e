import { expect, it } from "vitest";
import { pricesOf, withCall } from "./prices.ts";

const [MINUTES, HOUR, DAY] = [300_000, 3_600_000, 86_400_000];
const retention = (cacheRetention) => ({ agents: { defaults: { params: { cacheRetention } } } });
const listed = (cost) => ({ models: { providers: { own: { models: [{ id: "m", cost }] } } } });
const uncached = { input: 9000, cost: { input: 0.009 } };

it.each([
  ["anthropic/claude-opus-5-5", {}, [{}], [0.05, 1.25, MINUTES, 20]],
  ["anthropic/claude-sonnet-4-6", retention("long"), [{}], [0.1, 2, HOUR, 20]],
  ["anthropic/claude-sonnet-4-6", {}, [{ cacheWrite: 9, cacheWrite1h: 9 }], [0.1, 2, HOUR, 20]],
  ["anthropic/claude-sonnet-4-6", retention("none"), [{}], [1, 1, 0]],
  ["openai/gpt-5.6-sol", retention("long"), [{}], [0.1, 1.25, DAY]],
  ["deepseek/deepseek-chat", {}, [{}], [0.02, 1, DAY]],
  ["ollama/qwen3", {}, [{}], [0, 1, DAY]],
  ["own/m", listed({ input: 2, cacheRead: 0.5 }), [{}], [0.25, 1, MINUTES]],
  ["own/m", {}, [uncached, { cacheRead: 1000, cost: { cacheRead: 0.0003 } }], [0.3, 1.25, MINUTES]],
  ["own/m", {}, Array(4).fill(uncached), [1, 1, 0]],
  ["own/m", {}, Array(4).fill({ input: 9000 }), [0.1, 1.25, MINUTES]],
])("prices the cache of %s under %j after %j", (ref, config, usages, expected) => {
  const [provider, model] = ref.split("/");
  const messages = usages.map((usage) => ({ role: "assistant", provider, model, usage }));
  const { cache } = pricesOf(config, "main", messages.at(-1), messages.reduce(withCall, {}));
  expect(
    [cache.read, cache.write, cache.lifetimeMs, cache.lookBackBlocks].filter((each) => each !== undefined),
  ).toEqual(expected);
});
