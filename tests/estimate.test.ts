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
