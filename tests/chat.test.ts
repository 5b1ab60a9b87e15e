import { expect, it } from "vitest";
import { extensions } from "../bundle/extensions.ts";
import { chela } from "./support.ts";
import { decide } from "../hosts/openclaw/hooks/calls.ts";
import { answerChat } from "../hosts/openclaw/hooks/chat.ts";
import { testApp, testScope } from "./support.ts";

/** A chat whose one model call read 5,000 fewer tokens, and whose one command was refused. */
async function afterSomeWork(settings = {}) {
  const app = testApp(extensions, { settings, now: () => 1.8e12 });
  const scope = testScope(app);
  app.usage.recordSaving(scope, { cause: "compression", tool: "exec", tokensBefore: 6000, tokensAfter: 1000 });
  app.usage.record(scope, { model: "a/b", input: 1000, output: 10, cacheRead: 0, cacheWrite: 0, costUsd: 0.5 });
  const params = { command: "git push -f \u001b[2J" };
  await decide(app, { id: "1", tool: "exec", params, scope: { ...scope, isOwner: false }, via: "direct", paths: [] });
  return { app, scope };
}

it("gives one savings figure, the same in a chat as in the report", async () => {
  const { app, scope } = await afterSomeWork();
  const status = await answerChat(app, scope, "");
  const { stdout } = await chela(app, "report");
  for (const text of [status, stdout]) expect(text.match(/saved about [\d,]+/g)).toEqual(["saved about 5,000"]);
  expect(status).toMatch(/calls held: 1.*Compression: on.*Memory: 0 facts/s);
  expect(stdout).toContain("stopped 1.\n  held: exec git push -f");
  expect(stdout).not.toContain("\u001b");
  expect(app.faults.list()).toEqual([]);
});

it("sets a budget from the terminal, which the chat and the doctor then show", async () => {
  const { app, scope } = await afterSomeWork({ compress: { mode: "observe" } });
  expect((await chela(app, "budget", "set", "tokenBudget", "5")).stderr).toContain("needs --session");
  await chela(app, "budget", "set", "dailyUsd", "2");
  const line = "dailyUsd: $0.50 / $2.00";
  expect((await chela(app, "budget")).stdout).toContain(line);
  expect(await answerChat(app, scope, "budget")).toContain(line);
  const { checks } = JSON.parse((await chela(app, "doctor", "--json")).stdout);
  expect(checks.find(({ name }) => name === "budget").detail).toBe(line);
  expect(checks.find(({ name }) => name === "compression")).toMatchObject({ state: "partial" });
});
