import { expect, it, onTestFinished } from "vitest";
import { SpendingExchange } from "../../../../core/services/redis/spending.ts";
import { RedisServer } from "../../../../scripts/rig/redis.ts";
import { testRuntime, testScope } from "../../../../tests/support.ts";
import { guard } from "../../descriptor.ts";
import { admitTurn } from "./meter.ts";

const refusal = async (cx) => (await admitTurn(cx, testScope(cx)))?.refuse;

it("sums a global budget, and no session's, across the gateways on one Redis", async () => {
  const redis = await RedisServer.start();
  onTestFinished(() => redis.stop());
  const settings = { redis: { url: redis.url }, guard: { dailyUsd: 1, maxBudgetUsd: 1 } };
  const apps = [0, 1].map(() => testRuntime([guard], { settings, now: () => 1.8e12 }));
  for (const cx of apps)
    cx.usage.record(testScope(cx), { model: "a/b", input: 1, output: 0, cacheRead: 0, cacheWrite: 0, costUsd: 0.6 });
  expect(await refusal(apps[0])).toBeUndefined();
  for (const cx of [...apps, ...apps]) await new SpendingExchange(cx, cx.redis).run();
  for (const cx of apps) expect(await refusal(cx)).toContain("for today is used up: $1.20");
});
