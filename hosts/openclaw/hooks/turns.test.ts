import { expect, it } from "vitest";
import { testRuntime, testScope } from "../../../tests/support.ts";
import { modelCallOf } from "./messages.ts";
import { originOf } from "./turns.ts";

it.each([
  [{ sessionKey: "agent:main:main", trigger: "user" }, "person"],
  [{ sessionKey: "agent:main:subagent:1", trigger: "user" }, "agent"],
  [{ sessionKey: "agent:main:main", trigger: "user", inputProvenance: { kind: "inter_session" } }, "agent"],
  [{ sessionKey: "agent:main:main", trigger: "memory" }, "agent"],
  [{ sessionKey: "agent:main:main", trigger: "heartbeat" }, "heartbeat"],
  [{ sessionKey: "agent:main:cron:job1", trigger: "cron" }, "cron"],
])("takes %j for a turn by: %s", (context, origin) => {
  expect(originOf(context)).toBe(origin);
});

it("counts a subagent toward its root, and a model without a price as unpriced", () => {
  const cx = testRuntime();
  cx.sessions.adopt("agent:b:subagent:1", "agent:main:main");
  const message = (total) => ({
    role: "assistant",
    provider: "p",
    model: "m",
    usage: { input: 10, output: 5, cost: { total } },
  });
  cx.usage.record(testScope(cx), modelCallOf(message(0.5)));
  cx.usage.record(testScope(cx, "agent:b:subagent:1"), modelCallOf(message(0)));
  expect(cx.usage.totals({ rootKey: "agent:main:main" })).toEqual({
    calls: 2,
    tokens: 30,
    costUsd: 0.5,
    unpricedCalls: 1,
  });
});
