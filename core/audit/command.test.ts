import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { runProgram } from "../../cli/program.ts";
import { testApp, testScope } from "../testing.ts";

function appWithCalls() {
  let now = 0;
  const app = testApp([], { now: () => now });
  for (const [agent, action, summary] of [
    ["a", "allow", "ls"],
    ["b", "block", '=cmd("x")\u001b[2J'],
  ]) {
    now += 3_600_000;
    app.journal.record(testScope(app, `agent:${agent}:main`), {
      kind: "guard.call",
      subject: "exec",
      action,
      data: { score: 0.2, summary },
    });
  }
  return app;
}

async function audit(...args) {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const complain = vi.spyOn(console, "error").mockReturnValue();
  const code = await runProgram(appWithCalls(), ["audit", ...args]);
  const text = write.mock.calls.map(([chunk]) => chunk).join("");
  for (const spy of [write, complain]) spy.mockRestore();
  return { code, text };
}

it.each([
  ["--agent a", "a"],
  ["--session agent:b:main", "b"],
  ["--action block", "b"],
  ["--since 30m", "b"],
  ["--until 30m", "a"],
])("filters by %s", async (flags, agentId) => {
  expect(JSON.parse((await audit("--json", ...flags.split(" "))).text)).toMatchObject({ agentId });
});

it("keeps a model's text from acting in a spreadsheet or a terminal", async () => {
  expect((await audit("--format", "csv")).text).toContain(`,"'=cmd(""x"")`);
  expect((await audit()).text).not.toContain("\u001b");
});

it("refuses a date that does not exist", async () => {
  expect((await audit("--since", "2026-02-30")).code).toBe(2);
});

it("follows what another process records", async () => {
  const app = appWithCalls();
  const env = { ...process.env, OPENCLAW_STATE_DIR: app.stateDir, CHELA_HOME: app.dataDir };
  const child = spawn(process.execPath, [join(app.rootDir, "cli/bin.js"), "audit", "--follow"], { env });
  onTestFinished(() => void child.kill());
  await once(child.stdout, "data");
  app.journal.record(undefined, { kind: "core.later" });
  expect(String(await once(child.stdout, "data"))).toContain("core.later");
});

it("names the actions when a mistyped one matches nothing", async () => {
  expect(JSON.stringify(await audit("--action", "blocked"))).toContain("allow, review, confirm or block");
});
