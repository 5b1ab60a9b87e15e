import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { extensions } from "../bundle/extensions.ts";
import { testRuntime } from "./support.ts";
import { chela } from "./terminal.ts";

it("estimates from an old release's transcript file, and stores nothing", async () => {
  const cx = testRuntime(extensions);
  const { stateDir } = cx.host;
  const log = Array.from({ length: 400 }, (_, i) => `INFO worker finished job ${i}`).join("\n");
  const messages = [
    ["exec", { command: "./worker" }],
    ["exec", { command: "git push --force origin main" }],
    ["read", { path: "a.log" }],
  ].flatMap(([name, args], id) => [
    { role: "assistant", content: [{ type: "toolCall", id, name, arguments: args }] },
    { role: "toolResult", toolCallId: id, content: [{ type: "text", text: id === 1 ? "ok" : log }] },
  ]);
  mkdirSync(join(stateDir, "agents/main/sessions"), { recursive: true });
  writeFileSync(
    join(stateDir, "agents/main/sessions/a.jsonl"),
    `\ufeff${messages.map((message) => JSON.stringify({ type: "message", message })).join("\r\n")}\r\n{"cut`,
  );

  const { byTool, stopped, unreadableLines } = JSON.parse((await chela(cx, "estimate", "--json")).stdout);
  expect(byTool.exec.tokensSaved / byTool.exec.tokens).toBeGreaterThan(0.8);
  expect([byTool.read.tokensSaved, unreadableLines]).toEqual([0, 1]);
  expect(stopped).toEqual([{ session: "a.jsonl", what: expect.stringContaining("git push --force") }]);
  expect(existsSync(join(stateDir, "chela"))).toBe(false);
});

it("counts and judges the calls inside a Code Mode script", async () => {
  const cx = testRuntime(extensions);
  const log = Array.from({ length: 400 }, (_, i) => `INFO worker finished job ${i}`).join("\n");
  const script = (id, value, calls) => [
    { role: "assistant", content: [{ type: "toolCall", id, name: "exec", arguments: { code: "return await go()" } }] },
    ...calls.map(([toolName, input]) => ({
      role: "custom",
      customType: "openclaw.nested-tool.v1",
      details: { parentToolCallId: id, toolName, input },
    })),
    {
      role: "toolResult",
      toolCallId: id,
      content: [{ type: "text", text: JSON.stringify({ status: "completed", value }) }],
    },
  ];
  const commands = ["./worker", "git push --force origin main"].map((command) => ["exec", { command }]);
  const messages = [...script("a", log, commands), ...script("b", log, [["read", { path: "a.log" }]])];
  const file = join(cx.host.stateDir, "a.jsonl");
  writeFileSync(file, messages.map((message) => JSON.stringify(message)).join("\n"));

  const { byTool, stopped, toolCalls } = JSON.parse((await chela(cx, "estimate", file, "--json")).stdout);
  expect([toolCalls, byTool.read.tokensSaved]).toEqual([3, 0]);
  expect(byTool.exec.tokensSaved / byTool.exec.tokens).toBeGreaterThan(0.8);
  expect(stopped).toEqual([{ session: "a.jsonl", what: expect.stringContaining("git push --force") }]);
});

it("says what idle heartbeats cost, and how much of that Chela would have saved", async () => {
  const cx = testRuntime(extensions);
  const turn = (content, reply, cacheWrite) => [
    { role: "user", content },
    {
      role: "assistant",
      content: [{ type: "text", text: reply }],
      usage: { cacheWrite, cost: { total: cacheWrite / 1e5 } },
    },
  ];
  const poll = (reply) => turn("[OpenClaw heartbeat poll]", reply, 50_000);
  const messages = [turn("Hello.", "Hi.", 10_000), poll("NO_REPLY"), poll("NO_REPLY"), poll("Fire!")].flat();
  const file = join(cx.host.stateDir, "a.jsonl");
  writeFileSync(file, `\ufeff${messages.map((message) => JSON.stringify(message)).join("\r\n")}`, "utf16le");
  expect((await chela(cx, "estimate", file)).stdout).toMatch(
    /3 heartbeats read 150,000 tokens.* 130,000 of them \(\$1\.30\), by skipping 1 /,
  );
});

it("names the cause when it cannot read a file, and goes on past one of the host's own", async () => {
  const cx = testRuntime(extensions);
  const dir = join(cx.host.stateDir, "agents/main/sessions");
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, "wide.jsonl"), '{"role":"user"}', "utf16le");
  writeFileSync(join(dir, "list.json"), JSON.stringify([{ role: "user" }], null, 2));
  const causes = {
    "gone.jsonl": "no such file",
    ".": "is a folder",
    "wide.jsonl": "UTF-16",
    "list.json": "one JSON object on each line",
  };
  for (const [name, cause] of Object.entries(causes))
    expect((await chela(cx, "estimate", join(dir, name))).stderr).toContain(cause);
  expect((await chela(cx, "estimate")).stdout).toMatch(/Passed over: cannot read .*wide.jsonl: it has NUL bytes/);
});
