import { expect, it } from "vitest";
import { extensions } from "../bundle/extensions.ts";
import { answerChat, decide } from "../core/runtime/index.ts";
import { testCall, testRuntime, testScope } from "./support.ts";
import { chela } from "./terminal.ts";

/** A chat whose one model call read 5,000 fewer tokens, and whose one command was refused. */
async function afterSomeWork(settings = {}) {
  const cx = testRuntime(extensions, { settings, now: () => 1.8e12 });
  const scope = testScope(cx);
  cx.usage.recordSaving(scope, { cause: "compression", tool: "exec", tokensBefore: 6000, tokensAfter: 1000 });
  cx.usage.record(scope, { model: "a/b", input: 1000, output: 10, cacheRead: 0, cacheWrite: 0, costUsd: 0.5 });
  const params = { command: "git push -f \u001b[2J" };
  await decide(cx, testCall({ ...scope, isOwner: false }, "exec", params));
  return { cx, scope };
}

it("gives one savings figure, the same in a chat as in the report", async () => {
  const { cx, scope } = await afterSomeWork();
  const status = await answerChat(cx, scope, "details");
  const { stdout } = await chela(cx, "report");
  for (const text of [status, stdout]) expect(text.match(/saved about [\d,]+/g)).toEqual(["saved about 6,250"]);
  expect(status).toMatch(/waiting for the owner: 1.*Compression: on.*Memory: 0 facts/s);
  expect(stdout).toContain("stopped 1.\n  held: exec git push -f");
  expect(stdout).not.toContain("\u001b");
  expect(cx.faults.list()).toEqual([]);
});

it("sets a budget from the terminal, which the chat and the doctor then show", async () => {
  const { cx, scope } = await afterSomeWork({ compress: { mode: "observe" } });
  expect((await chela(cx, "budget", "set", "tokenBudget", "5")).stderr).toContain("needs --session");
  await chela(cx, "budget", "set", "dailyUsd", "2");
  const line = "dailyUsd: $0.50 / $2.00";
  expect((await chela(cx, "budget")).stdout).toContain(line);
  expect(await answerChat(cx, scope, "budget")).toContain("$0.50 of $2.00 used today");
  const { checks } = JSON.parse((await chela(cx, "doctor", "--json")).stdout);
  expect(checks.find(({ name }) => name === "budget").detail).toBe(line);
  expect(checks.find(({ name }) => name === "compression")).toMatchObject({ state: "partial" });
});
