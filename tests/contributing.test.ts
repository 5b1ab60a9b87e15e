import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { extensions } from "../bundle/extensions.ts";
import { DAY_MS } from "../core/lib/index.ts";
import { answerChat, decide } from "../core/runtime/index.ts";
import { tempDir, testCall, testRuntime, testScope, toolOf } from "./support.ts";

async function example() {
  const page = readFileSync(new URL("../docs/contributing.md", import.meta.url), "utf8");
  const [, code] = /## Add an extension[\s\S]*?```ts\n([\s\S]*?)```/.exec(page);
  const path = join(tempDir(), "descriptor.mts");
  const resolve = (name) => import.meta.resolve(name.replace("../../", "../"));
  writeFileSync(
    path,
    code.replace(/from "(.+)"/g, (_, name) => `from "${resolve(name)}"`),
  );
  return (await import(pathToFileURL(path).href)).tally;
}

it("runs the extension that the page shows", async () => {
  const clock = { now: Date.now() };
  const runtime = testRuntime([await example()], { now: () => clock.now, settings: { tally: { keepDays: 1 } } });
  const [scope, other] = [testScope(runtime), testScope(runtime, "agent:main:other")];
  for (const each of [scope, scope, other]) await decide(runtime, testCall(each, "exec", { command: "ls" }));
  await decide(runtime, testCall(scope, "read", { path: "a.txt" }));
  expect(await toolOf(runtime, "tally_count").call(scope, {})).toMatchObject({ details: { commands: 2 } });

  await runtime.upkeep.forget(scope.sessionKey);
  expect(await answerChat(runtime, scope, "tally")).toBe("0 commands so far.");
  expect(await answerChat(runtime, other, "tally")).toBe("1 command so far.");
  clock.now += 2 * DAY_MS;
  await runtime.upkeep.prune();
  expect(await answerChat(runtime, other, "tally")).toBe("0 commands so far.");
});

it("has a retention rule for every extension with tables", () => {
  const { installed } = testRuntime(extensions).bundle;
  expect(installed.filter(({ migrations, retention }) => migrations && !retention)).toEqual([]);
});
