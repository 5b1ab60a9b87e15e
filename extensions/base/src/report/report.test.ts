import { expect, it } from "vitest";
import { testRuntime, testScope } from "../../../../tests/support.ts";
import { formatReport } from "./format.ts";
import { buildReport } from "./report.ts";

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
    call: (at = scope) =>
      cx.usage.record(at, {
        model: "m",
        input: 1000,
        output: 0,
        cacheRead: 0,
        cacheWrite: 0,
        costUsd: 0.01,
        inputPriceUsd: 0.00001,
      }),
  };
}

it("counts a saving in full once and at the cached price after, less Chela's own costs", () => {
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
  expect(saved).toEqual({ prompt: -130, compression: 5500, retrieval: -200, history: 300, "cache-rewrite": -900 });
  expect(report.total).toMatchObject({
    calls: 4,
    spentTokens: 4000,
    savedTokens: 4570,
    savedUsd: expect.closeTo(0.0457),
  });
  expect([Object.keys(report.byTool), report.observedTokens]).toEqual([["exec", "headroom_retrieve"], 770]);
});

it("says so when Chela cost more, and names the setting behind idle spend", () => {
  const { cx, save, call } = world();
  save("prompt", -100);
  call();
  call(testScope(cx, "agent:main:main", { origin: "heartbeat" }));
  call(testScope(cx, "agent:ops:cron:digest", { origin: "cron" }));
  const text = formatReport(buildReport(cx, {}));
  expect(text).toContain("Chela cost more than it saved: about 110 input tokens");
  expect(text).toMatch(/Heartbeats took 33%.*heartbeat\.every[\s\S]*cron edit digest/);
  expect(text).toMatch(/cron:digest +1,000 +\$0.010[\s\S]*█/);
  expect(Object.keys(buildReport(cx, { agentId: "ops" }).byAgent)).toEqual(["ops"]);
});
