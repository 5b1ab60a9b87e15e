import { expect, it } from "vitest";
import { muse, run, say, start } from "../../../extensions/context/src/fixtures/script.ts";
import { partsOf, testScope } from "../../../tests/support.ts";
import { registerEventHooks } from "../hooks/events.ts";
import { probePrivateModules } from "../private-modules.ts";
import { createHostEngine } from "./adapter.ts";

const nothing = async () => undefined;
const MISSING = { sessionManager: nothing, appendMirror: nothing, readApprovals: nothing, peekEvents: nothing };
const TURN = { sessionId: "transcript", sessionKey: "agent:main:main", sessionTarget: {}, tokenBudget: 64_000 };

async function engineOn(cx, { delegate, ...modules } = {}) {
  const sdk = async () => ({
    buildMemorySystemPromptAddition: () => "## Memory Recall",
    delegateCompactionToRuntime: delegate,
  });
  return createHostEngine(cx, await partsOf(cx, "context").history(), { sdk, ...MISSING, ...modules });
}

const chat = (turns) =>
  Array.from({ length: turns * 2 }, (_, i) => ({
    role: i % 2 ? "assistant" : "user",
    content: [{ type: "text", text: "tide ".repeat(500) }],
    timestamp: i,
  }));

async function assemble(cx, host, messages) {
  const runtimeSettings = { executionHost: { id: host }, limits: { maxOutputTokens: null } };
  return (await engineOn(cx)).assemble({
    sessionId: "s",
    sessionKey: "agent:main:s",
    messages,
    tokenBudget: 16_000,
    runtimeSettings,
  });
}

it("projects the context to Codex once per compaction", async () => {
  const { cx } = start();
  const epochs = [];
  for (const turns of [1, 2, 10, 11])
    epochs.push((await assemble(cx, "codex-cx-server", chat(turns))).contextProjection);
  expect(epochs.map(({ mode, epoch }) => `${mode} ${epoch}`)).toEqual(
    ["s:0", "s:0", "s:1", "s:1"].map((epoch) => `thread_bootstrap ${epoch}`),
  );
});

it("passes through on a CLI back end, and after a fault, with the memory section intact", async () => {
  const { cx } = start();
  const messages = chat(30);
  expect(await assemble(cx, "cli:claude", messages)).toMatchObject({
    messages,
    systemPromptAddition: "## Memory Recall",
  });
  cx.notes.of = () => {
    throw new Error("broken");
  };
  expect(await assemble(cx, "codex-cx-server", messages)).toMatchObject({
    messages,
    systemPromptAddition: "## Memory Recall",
  });
});

it.each([
  ["a new conversation", 0, ["short"]],
  ["one that is longer than the host loads", 2, ["short", "whole"]],
])("starts the reader of whole transcripts only when it must: %s", async (_, turns, expected) => {
  const reads = [];
  const reading = (name, messages) => reads.push(name) && { buildSessionContext: () => ({ messages }) };
  const manager = {
    async openDetachedBoundedAsync(_target, { onTruncated }) {
      if (turns > 0) onTruncated();
      return reading("short", []);
    },
    openModelContextAsync: async () => reading("whole", chat(turns)),
  };
  const engine = await engineOn(start().cx, { sessionManager: async () => manager });
  await engine.bootstrap(TURN);
  expect((await engine.assemble({ ...TURN, messages: [] })).messages).toEqual(chat(turns));
  expect(reads).toEqual(expected);
});

it("commits a turn once", async () => {
  const engine = await engineOn(start().cx);
  const commit = async () => (await engine.commitTurn({ sessionId: "s", advancementKey: "k" })).status;
  expect([await commit(), await commit()]).toEqual(["committed", "duplicate"]);
});

it.each([
  ["answers", async () => ({ ok: true, result: { summary: "Decided on the north pier." } }), true],
  ["fails", () => Promise.reject(new Error("no key")), false],
  ["gives up", async () => ({ ok: false, reason: "no key" }), false],
  ["is slow", () => new Promise(() => {}), false],
])("compacts when the summariser %s", async (_, delegate, hasSummary) => {
  const { cx, host } = start({ window: 64_000, settings: { modelSummary: true, modelSummaryTimeoutSeconds: 0.02 } });
  await host.turn("Refit the ferry.", [muse("a", 400), muse("b", 400), run("c", 20), say("Done.")]);
  const appended = [];
  const stored = {
    buildSessionContext: () => ({ messages: host.transcript }),
    getBranch: () => host.transcript.map((message, i) => ({ id: `e${i}`, message })),
    appendCompaction: (...args) => appended.push(args),
  };
  const engine = await engineOn(cx, { delegate, sessionManager: async () => ({ openAsync: async () => stored }) });
  const { result } = await engine.compact(TURN);
  expect(result.summary).toContain("Refit the ferry.");
  expect(result.summary.includes("| Decided on the north pier.")).toBe(hasSummary);
  expect(result.tokensAfter).toBeLessThan(result.tokensBefore);
  expect(appended).toEqual([[result.summary, expect.stringMatching(/^e[1357]$/), result.tokensBefore]]);
});

it.each([
  ["Go on.", {}, "Done.\n\nChela compacted the earlier conversation"],
  ["请继续。", {}, "Done.\n\nChela 已压缩较早的对话"],
  ["Go on.", { notify: false }, undefined],
])("adds one notice to a channel's reply to %s with %j", async (request, settings, text) => {
  const { cx, host } = start({ settings });
  await host.turn("Work.", [run("a", 300), run("b", 300), say("Done.")]);
  await host.compact();
  testScope(cx, host.sessionKey, { request });
  const hooks = {};
  registerEventHooks(cx, { on: (name, hook) => Object.assign(hooks, { [name]: hook }) });
  const send = () =>
    hooks.reply_payload_sending({
      payload: { text: "Done." },
      kind: "final",
      channel: "telegram",
      sessionKey: host.sessionKey,
    });
  expect(send()?.payload.text.split(/ \(|（/)[0]).toBe(text);
  expect(send()).toBeUndefined();
});

/** One turn in web chat that is long enough for a history step. */
async function longTurn(engine) {
  await engine.bootstrap(TURN);
  const runtimeSettings = { executionHost: { id: "codex-app-server" }, limits: {} };
  const assembled = await engine.assemble({ ...TURN, messages: chat(30), tokenBudget: 16_000, runtimeSettings });
  await engine.commitTurn({ ...TURN, advancementKey: "k" });
  await engine.maintain(TURN);
  return assembled;
}

it("tells web chat of a step in a stored message", async () => {
  const shown = [];
  await longTurn(
    await engineOn(start().cx, {
      appendMirror:
        async () =>
        async ({ text }) => ({ ok: shown.push(text) }),
    }),
  );
  expect(shown).toEqual([expect.stringContaining("Chela compacted")]);
});

it("still shortens history without the host's private modules, leaves overflow to the host, and says so", async () => {
  const { cx } = start();
  const engine = await engineOn(cx, { delegate: async () => ({ ok: true, reason: "the host's own" }) });
  const { messages } = await longTurn(engine);
  expect(messages[0].role).toBe("compactionSummary");
  expect(messages.length).toBeLessThan(20);
  expect(await engine.compact(TURN)).toEqual({ ok: true, reason: "the host's own" });
  expect(cx.faults.list()).toEqual([]);
  expect(await probePrivateModules(MISSING)).toMatchObject([
    { name: "host module: agent-sessions", state: "partial" },
    { name: "host module: session-transcript-runtime", state: "partial" },
    { name: "host module: exec-approvals-runtime", state: "partial" },
    { name: "host module: system-event-runtime", state: "partial" },
  ]);
});

it("finds the private modules in this host", { timeout: 120_000 }, async () => {
  expect((await probePrivateModules()).map(({ state }) => state)).toEqual(Array(4).fill("works"));
});
