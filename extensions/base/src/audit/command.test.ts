import { expect, it } from "vitest";
import { testRuntime, testScope } from "../../../../tests/support.ts";
import { chela, testTerminal } from "../../../../tests/terminal.ts";

function appWithCalls() {
  let now = 0;
  const cx = testRuntime([], { now: () => now });
  for (const [agent, action, summary] of [
    ["a", "allow", "ls"],
    ["b", "block", '=cmd("x")\u001b[2J'],
  ]) {
    now += 3_600_000;
    cx.journal.record(testScope(cx, `agent:${agent}:main`), {
      kind: "guard.call",
      subject: "exec",
      action,
      data: { score: 0.2, summary },
    });
  }
  return cx;
}

const audit = (...args) => chela(appWithCalls(), "audit", ...args);

it.each([
  ["--agent a", "a"],
  ["--session agent:b:main", "b"],
  ["--action block", "b"],
  ["--since 30m", "b"],
  ["--until 30m", "a"],
])("filters by %s", async (flags, agentId) => {
  expect(JSON.parse((await audit("--json", ...flags.split(" "))).stdout)).toMatchObject({ agentId });
});

it("keeps a model's text from acting in a spreadsheet or a terminal", async () => {
  expect((await audit("--format", "csv")).stdout).toContain(`,"'=cmd(""x"")`);
  expect((await audit()).stdout).not.toContain("\u001b");
});

it("refuses a date that does not exist", async () => {
  expect((await audit("--since", "2026-02-30")).status).toBe(2);
});

it("follows what another process records", async () => {
  const cx = appWithCalls();
  const child = testTerminal(cx.host.stateDir).start(["audit", "--follow"]);
  let printed = "";
  child.stdout.on("data", (text) => {
    printed += text;
  });
  await expect.poll(() => printed, { timeout: 120_000 }).toMatch(/^TIME +CONVERSATION.*\n.*exec/);
  cx.journal.record(undefined, { kind: "core.later" });
  await expect.poll(() => printed, { timeout: 120_000 }).toContain("core.later");
});

it("names the actions when a mistyped one matches nothing", async () => {
  expect((await audit("--action", "blocked")).stdout).toContain("allow, review, confirm or block");
});
