import { Command } from "commander";
import { expect, it, vi } from "vitest";
import { answerChat } from "../../../../core/runtime/index.ts";
import { partsOf, testRuntime, testScope, toolOf } from "../../../../tests/support.ts";
import { context } from "../../descriptor.ts";
import { lines, read, run, say, start, use } from "../fixtures/script.ts";

async function busy() {
  const bench = start({ slot: "legacy", settings: { windowUse: "full" } });
  await bench.host.turn("Look.", [
    read("a.ts", 380),
    use("read", { path: "a.ts" }, lines("a.ts, later,", 330)),
    run("x", 380),
    run("y", 380),
    run("w", 180),
    say("Ok."),
  ]);
  await bench.host.turn("More.", [run("v", 200), say("Ok.")]);
  return bench;
}

it("shows stage, debts and largest items, and what compacting would free", async () => {
  const { cx, host } = await busy();
  const ask = (name) => toolOf(cx, name).call(host.engine.scope, {});
  const { details } = await ask("context_inspect");
  expect(details).toMatchObject({
    stage: "normal",
    bias: "normal",
    budgetTokens: 32_000,
    debts: { repeatedRead: { count: 1 } },
  });
  expect(details.largest[0].label).toBe("read: a.ts");
  const [{ action, freesTokens }] = (await ask("context_suggest")).details.suggestions;
  await host.compact();
  const { tokensBefore, tokensAfter } = host.engine.session.lastStep;
  expect(action).toBe("compact");
  expect(freesTokens / (tokensBefore - tokensAfter)).toBeCloseTo(1, 0);
});

it("answers in the chat, without labels for a guest, and on the command line after a restart", async () => {
  const bench = await busy();
  const { sessionKey } = bench.host;
  const plain = await answerChat(bench.cx, testScope(bench.cx, sessionKey), "context");
  expect(plain).toMatch(/^The conversation is \d+% full/);
  expect(plain).not.toMatch(/Bias|Debts|handoff/);
  expect(await answerChat(bench.cx, testScope(bench.cx, sessionKey), "context details")).toContain("read: a.ts");
  expect(
    await answerChat(bench.cx, testScope(bench.cx, sessionKey, { isOwner: false }), "context details"),
  ).not.toContain("a.ts");
  expect(await answerChat(bench.cx, testScope(bench.cx, "agent:main:other"), "context")).toContain(
    "openclaw chela setup",
  );
  bench.restart();
  const cli = async (...args) => {
    const program = new Command().option("--json");
    await partsOf(bench.cx, "context").commands(program);
    const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
    try {
      await program.parseAsync(["context", ...args], { from: "user" });
      return write.mock.calls[0][0];
    } finally {
      write.mockRestore();
    }
  };
  const failed = JSON.stringify({ sessionKey: "agent:main:cron:x", ledger: {}, entries: [] });
  bench.cx.db.run(
    "INSERT INTO context_sessions (session_key, session_id, at, state) VALUES ('agent:main:cron:x', 'x', 9e15, ?)",
    failed,
  );
  expect(JSON.parse(await cli("--json"))).toMatchObject({ sessionKey, budgetTokens: 32_000 });
  await expect(cli("nobody")).rejects.toThrow('no conversation "nobody"');
});

const partsUnder = (config) => partsOf(testRuntime([context], { hostConfig: () => config }), "context");

it("takes the slot, and another engine's only when told to", () => {
  const changes = (contextEngine, flags = {}) =>
    partsUnder({ plugins: { slots: { contextEngine } } })
      .setup({ flags, say: () => {} })
      .map(({ value }) => value);
  expect(changes(undefined)).toEqual(["chela", false, true, "off"]);
  expect(changes("lossless-claw")).toEqual([]);
  expect(changes("lossless-claw", { replaceContextEngine: true })).toEqual(["chela", false, true, "off"]);
});

it("names each way in which the engine would silently do less", async () => {
  expect(await partsUnder({}).doctor()).toMatchObject([{ state: "inactive", fix: "openclaw chela setup" }]);
  const config = {
    plugins: { slots: { contextEngine: "chela" } },
    channels: { telegram: { dmHistoryLimit: 5 } },
    models: { providers: { local: { agentRuntime: { id: "claude-cli" }, models: [{ contextWindow: 16_000 }] } } },
    agents: {
      defaults: {
        compaction: { midTurnPrecheck: { enabled: true } },
        contextPruning: { mode: "cache-ttl" },
        models: { "openai/gpt-5.5": { agentRuntime: { id: "codex" } } },
      },
    },
  };
  const cx = testRuntime([context], { hostConfig: () => config });
  cx.faults.as("context").report(new Error("the archive is full"));
  cx.faults.as("other").report(new Error("not ours"));
  const checks = await partsOf(cx, "context").doctor();
  const topics = ["hooks", "memory flush", "mid-turn check", "host pruning", "Codex", "CLI back end", "fault"];
  expect(checks.slice(1).map(({ name }) => name)).toEqual(topics.map((topic) => `context engine: ${topic}`));
});
