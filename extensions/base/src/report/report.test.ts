import { expect, it } from "vitest";
import { testRuntime, testScope } from "../../../../tests/support.ts";
import { formatReport } from "./format.ts";
import { buildReport, savingsSince } from "./report.ts";

function world() {
  let now = 0;
  const cx = testRuntime([], { now: () => ++now });
  const scope = testScope(cx);
  return {
    cx,
    save: (cause, tokens, more = {}) =>
      cx.usage.recordSaving(scope, {
        cause,
        tokensBefore: Math.max(0, tokens),
        tokensAfter: Math.max(0, -tokens),
        ...more,
      }),
    wait(ms) {
      now += ms;
    },
    call: (at = scope, more = {}) =>
      cx.usage.record(at, {
        model: "m",
        input: 1000,
        output: 0,
        cacheRead: 0,
        cacheWrite: 0,
        costUsd: 0.01,
        inputPriceUsd: 0.00001,
        ...more,
      }),
  };
}

it("counts a saving as a cache write once and as a read after, less Chela's own costs", () => {
  const { cx, save, call } = world();
  save("prompt", -100, { kind: "constant", tool: "chela" });
  call();
  save("compression", 5000, { tool: "exec" });
  save("observed", 700);
  call();
  save("retrieval", -200, { tool: "headroom_retrieve" });
  call();
  save("history", 3000);
  save("cache-rewrite", -1000);
  call();
  save("compression", 99_999, { tool: "never-read" });

  const report = buildReport(cx, {});
  const saved = Object.fromEntries(Object.entries(report.byCause).map(([cause, tally]) => [cause, tally.savedTokens]));
  expect(saved).toEqual({ prompt: -155, compression: 6750, retrieval: -250, history: 300, "cache-rewrite": -1150 });
  expect(report.total).toMatchObject({
    calls: 4,
    spentTokens: 4000,
    savedTokens: 5495,
    savedUsd: expect.closeTo(0.05495),
  });
  expect([Object.keys(report.byTool), report.observedTokens]).toEqual([["exec", "headroom_retrieve"], 945]);
});

it("says so when Chela cost more, and names the setting behind idle spend", () => {
  const { cx, save, call } = world();
  save("prompt", -100);
  call();
  call(testScope(cx, "agent:main:main", { origin: "heartbeat" }));
  call(testScope(cx, "agent:ops:cron:digest", { origin: "cron" }));
  const text = formatReport(buildReport(cx, {}));
  expect(text).toContain("Chela cost more than it saved: about 250 input tokens");
  expect(text).toMatch(/Heartbeats took 33%.*heartbeat\.every[\s\S]*cron edit digest/);
  expect(text).toMatch(/cron:digest +1,000 +\$0.010[\s\S]*█/);
  expect(Object.keys(buildReport(cx, { agentId: "ops" }).byAgent)).toEqual(["ops"]);
});

it.each([
  [{ read: 0.05, write: 1.25, lifetimeMs: 1000 }, 500 + 500 + 12_500],
  [{ read: 0.1, write: 2, lifetimeMs: 9000 }, 1000 + 1000 + 1000],
  [{ read: 1, write: 1, lifetimeMs: 0 }, 30_000],
  [{ read: 0, write: 1, lifetimeMs: 9000 }, 0],
])("values shortened history at the model's own prices: %j", (cache, expected) => {
  const { cx, save, call, wait } = world();
  const scope = testScope(cx);
  call(scope, { cache, windowTokens: 200_000 });
  save("history", 10_000);
  for (const pause of [0, 0, 5000]) {
    wait(pause);
    call(scope, { cache, windowTokens: 200_000 });
  }
  expect(buildReport(cx, {}).total.savedTokens).toBe(expected);
});

it("claims no more history than the host would have carried", () => {
  const { cx, save, call } = world();
  const scope = testScope(cx);
  save("history", 60_000);
  call(scope, { windowTokens: 64_000 });
  const once = buildReport(cx, {}).total.savedTokens;
  call(scope, { windowTokens: 64_000 });
  expect(buildReport(cx, {}).total.savedTokens - once).toBe(16_000 * 0.1);
});

it("gives a period its share of what began before it", () => {
  const { cx, save, call, wait } = world();
  save("prompt", -100, { kind: "constant" });
  save("compression", 5000);
  call();
  wait(1000);
  const since = cx.now();
  call();
  const saved = (period) => buildReport(cx, period).total.savedTokens;
  expect([saved({ until: since }), saved({ since }), saved({})]).toEqual([6125, 490, 6615]);
  expect(savingsSince(cx, since).netTokens).toBe(490);
});

it("credits the cache that the host loses once a session outgrows what it loads for a turn", () => {
  const savedBy = (calls) => {
    const { cx, save, call } = world();
    const turn = (runId) => ({ ...testScope(cx), runId });
    save("history", 1);
    for (let i = 0; i < calls; i++) call(turn("long"), { input: 10_000 + 100 * i, windowTokens: 64_000 });
    const before = buildReport(cx, {}).total.savedTokens;
    call(turn("next"), { input: 10_000 + 100 * calls, windowTokens: 64_000 });
    return buildReport(cx, {}).total.savedTokens - before;
  };
  expect(savedBy(50)).toBeCloseTo(0.1);
  // Of 12,000 tokens of history, 45 calls of 11 kB fit 512 kB. They and the new one are written to the cache.
  expect(savedBy(120)).toBeCloseTo(4600 * 1.25 - 12_000 * 0.1, 0);
});
