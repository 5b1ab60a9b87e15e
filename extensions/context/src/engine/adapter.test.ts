import { expect, it } from "vitest";
import { testScope } from "../../../../tests/support.ts";
import { muse, run, say, start } from "../fixtures/script.ts";
import { createHostEngine } from "./adapter.ts";
import { compactStored } from "./compaction.ts";
import { appendNotice } from "./notice.ts";

const sdk = async () => ({ buildMemorySystemPromptAddition: () => "## Memory Recall" });
const chat = (turns) =>
  Array.from({ length: turns * 2 }, (_, i) => ({
    role: i % 2 ? "assistant" : "user",
    content: [{ type: "text", text: "tide ".repeat(500) }],
    timestamp: i,
  }));

function assemble(app, host, messages) {
  const runtimeSettings = { executionHost: { id: host }, limits: { maxOutputTokens: null } };
  return createHostEngine(app, sdk).assemble({
    sessionId: "s",
    sessionKey: "agent:main:s",
    messages,
    tokenBudget: 16_000,
    runtimeSettings,
  });
}

it("projects the context to Codex once per compaction", async () => {
  const { app } = start();
  const epochs = [];
  for (const turns of [1, 2, 10, 11])
    epochs.push((await assemble(app, "codex-app-server", chat(turns))).contextProjection);
  expect(epochs.map(({ mode, epoch }) => `${mode} ${epoch}`)).toEqual(
    ["s:0", "s:0", "s:1", "s:1"].map((epoch) => `thread_bootstrap ${epoch}`),
  );
});

it("passes through on a CLI back end, and after a fault, with the memory section intact", async () => {
  const { app } = start();
  const messages = chat(30);
  expect(await assemble(app, "cli:claude", messages)).toMatchObject({
    messages,
    systemPromptAddition: "## Memory Recall",
  });
  app.notes.of = () => {
    throw new Error("broken");
  };
  expect(await assemble(app, "codex-app-server", messages)).toMatchObject({
    messages,
    systemPromptAddition: "## Memory Recall",
  });
});

it("commits a turn once", async () => {
  const engine = createHostEngine(start().app, sdk);
  const commit = async () => (await engine.commitTurn({ sessionId: "s", advancementKey: "k" })).status;
  expect([await commit(), await commit()]).toEqual(["committed", "duplicate"]);
});

it.each([
  ["answers", async () => ({ ok: true, result: { summary: "Decided on the north pier." } }), true],
  ["fails", () => Promise.reject(new Error("no key")), false],
  ["is slow", () => new Promise(() => {}), false],
])("compacts when the summariser %s", async (_, delegate, hasSummary) => {
  const { app, host } = start({ window: 64_000, settings: { modelSummary: true, modelSummaryTimeoutSeconds: 0.02 } });
  await host.turn("Refit the ferry.", [muse("a", 400), muse("b", 400), run("c", 20), say("Done.")]);
  const appended = [];
  const stored = {
    buildSessionContext: () => ({ messages: host.transcript }),
    getBranch: () => host.transcript.map((message, i) => ({ id: `e${i}`, message })),
    appendCompaction: (...args) => appended.push(args),
  };
  const { result } = await compactStored(app, host.engine, { open: () => stored, delegate }, { tokenBudget: 64_000 });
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
  const { app, host } = start({ settings });
  await host.turn("Work.", [run("a", 300), run("b", 300), say("Done.")]);
  await host.compact();
  testScope(app, host.sessionKey, { request });
  const send = () =>
    appendNotice(app, { payload: { text: "Done." }, kind: "final", channel: "telegram", sessionKey: host.sessionKey });
  expect(send()?.payload.text.split(/ \(|（/)[0]).toBe(text);
  expect(send()).toBeUndefined();
});
