import { expect, it, onTestFinished, vi } from "vitest";
import { hashesIn } from "../../../../core/lib/index.ts";
import { composeNote } from "../../../../core/runtime/index.ts";
import { partsOf, testExtension } from "../../../../tests/support.ts";
import { retrieve } from "../../../base/src/archive/retrieve.ts";
import { lines, muse, read, run, say, start, textIn, use } from "../fixtures/script.ts";
import { blocksOf, tokensOf } from "../history/messages.ts";

const MINUTE = 60_000;
const offering = (provides) => testExtension("other", { provides });
const breaksIn = (requests) =>
  requests.filter((request, i) => i > 0 && !textIn(request).startsWith(textIn(requests[i - 1]))).length;

async function work(host, turns, size = 300) {
  for (let i = 0; i < turns; i++)
    await host.turn(`Request ${i}: mend the net`, [run(`job${i}`, size), say(`Mended ${i}.`)]);
}

it("changes history only at recorded steps, and keeps every request", async () => {
  const { cx, host, seen } = start();
  await work(host, 30);
  const steps = cx.journal.read({ kind: "context.step" });
  expect(steps.length).toBeGreaterThan(1);
  expect(steps.length).toBeLessThan(8);
  expect(breaksIn(host.requests)).toBe(steps.length);
  for (let i = 0; i < 30; i++) expect(seen()).toContain(`Request ${i}: mend the net`);
  expect(host.overflows).toBe(0);
  expect(cx.usage.savings().history).toBeGreaterThan(50_000);
  expect(cx.usage.savings()["cache-rewrite"]).toBeLessThan(0);
  expect(cx.capability("pressure")(host.sessionKey).at(-1)).toMatchObject({
    budgetTokens: 32_000,
    steps: steps.length,
  });
});

it("sends the same prefix after a restart, and fetches back a line that was cut", async () => {
  const { host, restart, seen } = start();
  await work(host, 9);
  const before = host.requests.at(-1);
  restart();
  await host.turn("And now?", [say("Now.")]);
  expect(textIn(host.requests.at(-1).slice(0, before.length))).toBe(textIn(before));
  expect(seen()).not.toContain("job0 line 77 ");
  expect((await retrieve(host.cx, host.engine.scope, { query: "job0 line 77" })).text).toContain("job0 line 77 of");
});

it.each([
  ["saves a running turn's history once its request has left", false, 2],
  ["does not bring back a conversation that was deleted before that", true, 0],
])("%s", async (_, isDeleted, kept) => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const { cx, host, restart } = start();
  await host.engine.begin([
    { role: "user", content: "Mend the net.", timestamp: 1 },
    { role: "assistant", ...say("Mended."), timestamp: 2 },
  ]);
  expect(cx.db.all("SELECT key FROM context_entries")).toEqual([]);
  if (isDeleted) await partsOf(cx, "context").retention.forget(host.sessionKey);
  await vi.advanceTimersByTimeAsync(1000);
  restart();
  expect(host.engine.session.entries).toHaveLength(kept);
});

it("restores what the host silently dropped, from its copy and from the transcript", async () => {
  const { host, seen } = start({ loads: 3, window: 200_000 });
  await host.turn("First, the nets.", [...Array.from({ length: 10 }, (_, i) => run(`a${i}`, 3)), say("Done.")]);
  await work(host, 3, 3);
  expect(seen()).toContain("First, the nets.");
  expect(breaksIn(host.requests)).toBe(0);
});

it("survives one turn of 200 calls", async () => {
  const { host, seen } = start({ window: 16_000 });
  await host.turn("Survey all 200 buoys.", [
    ...Array.from({ length: 200 }, (_, i) => run(`buoy${i}`, 17)),
    say("Done."),
  ]);
  for (const request of host.requests) expect(textIn(request)).toContain("Survey all 200 buoys.");
  await host.turn("Thanks.", [say("Welcome.")]);
  expect(host.overflows).toBeGreaterThan(1);
  expect(seen()).toContain("Survey all 200 buoys.");
});

it("puts back the prompt with which the host resumed a turn, so the next turn finds the cache", async () => {
  const { host, seen } = start({ window: 16_000 });
  await host.turn("Go.", [...Array.from({ length: 4 }, () => muse("a", 450)), say("Done.")]);
  await host.turn("Thanks.", [say("Welcome.")]);
  expect(seen()).toContain("Continue the current task");
  expect(breaksIn(host.requests.slice(-2))).toBe(0);
});

it("frees space when the provider's window is smaller than announced", async () => {
  const { host, seen } = start({ window: 200_000, realWindow: 9000 });
  await work(host, 8, 200);
  expect(host.overflows).toBeGreaterThan(0);
  expect(seen()).toContain("Request 0");
});

it.each([32_000, 16_000, 4000])("pages a read that a window of %i cannot carry", async (window) => {
  const { cx, host, seen } = start({ window, overhead: 1500 });
  await host.turn("Read it.", [read("big.txt", 5000), say("Read.")]);
  const offset = Number(/with offset (\d+)/.exec(seen())[1]);
  const { details } = await retrieve(cx, host.engine.scope, { hash: hashesIn(seen())[0], offset, limit: 50 });
  expect(host.overflows).toBe(0);
  expect(details.content).toBe(lines("big.txt", 5000).slice(offset, offset + 50));
});

it("counts Chinese by script, so it steps before the window is full", async () => {
  const { host } = start({ window: 16_000 });
  for (let i = 0; i < 12; i++) await host.turn(`第${i}个请求`, [say("港口的渡轮在黎明时分出发。".repeat(200))]);
  expect(host.overflows).toBe(0);
  expect(host.engine.session.stepCount).toBeGreaterThan(0);
});

it("prunes old output for free once the cache has expired, and spares the protected turns", async () => {
  const { cx, host, clock, seen } = start({ window: 200_000, settings: { protectedRecentTurns: 2 } });
  await host.turn("First.", [run("job0", 300), run("job1", 300), say("Ok.")]);
  await host.turn("Big one.", [run("recent", 1000), say("Ok.")]);
  await host.turn("Soon after.", [say("Ok.")]);
  expect(seen()).toContain("job0 line 299");
  clock.now += 10 * MINUTE;
  await host.turn("Much later.", [say("Ok.")]);
  expect(seen()).toMatch(/\[Snipped: job0 line 0 .*<<ccr:/);
  expect(seen()).toContain("Ends: job0 line 299");
  expect(seen()).not.toContain("job0 line 298");
  expect(seen()).toContain("recent line 999");
  expect(cx.usage.savings()["cache-rewrite"]).toBeUndefined();
});

it.each([
  [{}, ["Outdated: the file was edited later", "Its outline now:\nclass Harbour", "read again later", "Snipped: log"]],
  [{ snipEnabled: false }, ["Outdated: the file was edited later", "log line 299"]],
  [{ microcompactEnabled: false }, ["Snipped: a.ts", "Snipped: log"]],
])("prunes with %j", async (settings, expected) => {
  const others = [offering({ outline: (_, path) => (path === "a.ts" ? "class Harbour" : undefined) })];
  const { host, clock, seen } = start({ window: 64_000, others, settings: { protectedRecentTurns: 0, ...settings } });
  const edit = use("edit", { path: "a.ts", edits: [{ oldText: "x", newText: "y" }] }, "ok");
  await host.turn("Go.", [read("a.ts", 600), edit, read("b.ts", 300), read("b.ts", 300), run("log", 300), say("Ok.")]);
  clock.now += 10 * MINUTE;
  await host.turn("Later.", [say("Ok.")]);
  for (const text of expected) expect(seen()).toContain(text);
});

it("collapses older turns and leaves the protected ones whole while they fit", async () => {
  const { host, seen, ledger } = start({ window: 64_000, settings: { snipEnabled: false } });
  await work(host, 10, 230);
  for (let i = 0; !host.engine.session.head; i++) await host.turn(`Small ${i}`, [run(`small${i}`, 30), say("Ok.")]);
  expect(host.engine.session.lastStep.kind).toBe("collapse");
  expect(seen().match(/small\d+ line 29/g).length).toBeGreaterThanOrEqual(6);
  expect(ledger()).toMatch(/\| \[10\] 1 calls; you said: Mended 9\./);
});

it("waits for a fuller window under windowUse full, and spares protected turns without autoCompact", async () => {
  const peak = async (settings) => {
    const { host } = start({ window: 100_000, settings });
    await work(host, 14, 800);
    const sizes = host.requests.map((request) => request.reduce((sum, message) => sum + tokensOf(message), 0));
    return { most: Math.max(...sizes), kind: host.engine.session.lastStep?.kind };
  };
  expect((await peak({ snipEnabled: false })).most).toBeLessThan(60_000);
  expect((await peak({ snipEnabled: false, windowUse: "full" })).most).toBeGreaterThan(70_000);
  expect((await peak({ snipEnabled: false, windowUse: "full", autoCompactReserveTokens: 25_000 })).most).toBeLessThan(
    75_000,
  );
  expect((await peak({ snipEnabled: false, autoCompactEnabled: false })).kind).toBe("collapse");
});

it("leaves no marker where the agent cannot redeem one", async () => {
  const { host, seen, ledger } = start();
  for (let i = 0; i < 12; i++) await host.turn(`Request ${i}`, [run(`job${i}`, 300), say("Ok.")], { visibleTools: [] });
  expect(ledger()).toContain("Request 0");
  expect(hashesIn(seen())).toEqual([]);
});

it("cuts nothing when the archive refuses it", async () => {
  const { cx, host, seen } = start({ window: 200_000 });
  cx.archive.putAll = () => Promise.reject(new Error("disk full"));
  await work(host, 10, 800);
  expect(seen()).toContain("job0 line 799");
  expect(cx.faults.list()).toMatchObject([{ source: "context", message: "disk full" }]);
});

const BINDING = { model: "claude-opus-5-5" };
const think = (exchange, i = 0) => ({
  ...exchange,
  content: [{ type: "thinking", thinking: `thought ${i}`, thinkingSignature: `c2ln${i}` }, ...exchange.content],
});

it.each([
  ["claude-opus-5-5", false],
  ["us.anthropic.claude-fable-5-1-v1:0", false],
  ["claude-opus-5-20260301", true],
  ["claude-3-7-sonnet-20250219", true],
  ["gemini-3.1-pro-preview", true],
])("steps under the running turn's signed thinking on %s: %s", async (model, steps) => {
  const { host } = start({ window: 64_000, answeredBy: { model } });
  await work(host, 6, 400);
  const from = host.requests.length;
  await host.turn("Go on.", [...[..."abcdefgh"].map((name) => think(run(name, 400))), say("Ok.")]);
  expect(breaksIn(host.requests.slice(from)) > 0).toBe(steps);
});

it.each([
  [BINDING, 0],
  [{ model: "claude-opus-4-8" }, 1],
])(
  "keeps the thinking of a turn that was stopped among its calls only where it holds: %o",
  async (answeredBy, kept) => {
    const { host } = start({ answeredBy });
    await work(host, 4);
    await host.turn("Go on.", [think(run("a", 5))]);
    await host.compact();
    await host.turn("Again.", [say("Ok.")]);
    expect(textIn(host.requests.at(-1))).toContain("a line 4");
    const blocks = host.requests.at(-1).flatMap(blocksOf);
    expect(blocks.filter(({ type }) => type === "thinking")).toHaveLength(kept);
  },
);

it.each([
  ["Recalled: high tide", 0],
  [undefined, 2],
])("drops bound thinking when another reader is not shown the note before it: %s", async (note, kept) => {
  const others = [testExtension("other", { stages: { note: () => note } })];
  const { cx, host } = start({ others, answeredBy: BINDING });
  const from = (senderId) => ({ channel: "telegram", senderId });
  const thoughts = () =>
    host.requests
      .at(-1)
      .flatMap(blocksOf)
      .filter(({ type }) => type === "thinking");
  await composeNote(cx, { ...host.engine.scope, ...from("1"), origin: "person", runId: "one" }, "When?");
  await host.turn("When?", [think(say("At six."))], from("1"));
  await host.turn("Sure?", [think(say("Yes."))], from("1"));
  expect(thoughts()).toHaveLength(1);
  await host.turn("Hello.", [say("Hi.")], from("2"));
  expect(thoughts()).toHaveLength(kept);
});

it("drops all bound thinking once the host has stripped its own after a refusal", async () => {
  const { host } = start({ answeredBy: BINDING });
  const thoughts = () => JSON.stringify(host.requests.at(-1)).match(/thought \d/g);
  for (const i of [1, 2]) await host.turn("Go on.", [think(say("Ok."), i)]);
  expect(thoughts()).toEqual(["thought 1"]);
  host.transcript[1] = { ...host.transcript[1], ...say("Ok.") };
  await host.turn("Again.", [say("Ok.")]);
  expect(thoughts()).toBeNull();
});

it("stops counting a picture once the host drops it", async () => {
  const { host } = start();
  await host.turn([{ type: "image", data: "" }], [say("A boat.")]);
  const { engine } = host;
  const { messages, tokens } = await engine.begin(host.transcript);
  const call = { windowTokens: 32_000, pendingTokens: 10 };
  expect((await engine.beforeCall(messages, call)).tokens).toBe(tokens);
  const pruned = messages.with(0, { ...messages[0], content: [{ type: "text", text: "[image data removed]" }] });
  expect((await engine.beforeCall(pruned, call)).tokens).toBe(tokens - 1500);
  expect((await engine.begin(host.transcript)).tokens).toBe(tokens - 1500);
});

it("drops signed thinking whole after a step, and takes no step under a running turn that binds it", async () => {
  const { host } = start({ window: 64_000, answeredBy: BINDING });
  for (let i = 0; i < 16; i++) {
    const from = host.requests.length;
    await host.turn(
      `Request ${i}`,
      [run(`a${i}`, 150), run(`b${i}`, 150), say("Ok.")].map((each) => think(each, i)),
    );
    expect(breaksIn(host.requests.slice(from))).toBe(0);
  }
  const stepped = host.requests.find((request) => request[0].role === "compactionSummary");
  expect(stepped.filter((message) => message.role === "assistant").length).toBeGreaterThan(0);
  expect(stepped.flatMap(blocksOf).filter((block) => block.type === "thinking")).toEqual([]);
});

it("re-attaches a turn's note, byte for byte, to that turn only", async () => {
  let note = "Recalled: 潮汐\n  at six ";
  const others = [testExtension("other", { stages: { note: () => note } })];
  const { cx, host, clock } = start({ others });
  await composeNote(cx, { ...host.engine.scope, runId: "one" }, "Again.");
  await host.turn("Again.", [say("One.")]);
  clock.now += 1000;
  note = undefined;
  await host.turn("Again.", [say("Two.")]);
  await host.turn("Last.", [say("Three.")]);
  const users = host.requests.at(-1).filter(({ role }) => role === "user");
  expect(users.map(({ content }) => content)).toEqual(["Recalled: 潮汐\n  at six \n\nAgain.", "Again.", "Last."]);
});

it("takes over a session that another engine compacted, and starts afresh after a reset", async () => {
  const { host, seen, ledger } = start();
  host.transcript = [
    { role: "compactionSummary", summary: "We chose the north pier.", timestamp: 3 },
    { role: "user", content: "Carry on.", timestamp: 1 },
    { role: "assistant", content: [{ type: "text", text: "Carrying." }], timestamp: 2 },
  ];
  await host.turn("Think.", [muse("a", 600), muse("b", 600), say("Ok.")]);
  await host.compact();
  expect(ledger()).toContain("| We chose the north pier.");
  host.transcript = [];
  await host.turn("New topic.", [say("Ok.")]);
  expect(seen()).toBe("New topic.");
});

it("follows a rewind", async () => {
  const { host, seen } = start();
  await work(host, 3, 3);
  host.transcript = host.transcript.slice(0, 4);
  await host.turn("Another way.", [say("Ok.")]);
  expect(seen()).toContain("Request 0");
  expect(seen()).not.toContain("Request 1");
});

it("keeps an incognito session off the disk, and forgets a deleted one", async () => {
  const hidden = start({ sessionKey: "agent:main:dashboard:incognito-1" });
  await work(hidden.host, 10);
  const open = start();
  await work(open.host, 2);
  await partsOf(open.cx, "context").retention.forget(open.host.sessionKey);
  expect(hidden.host.engine.session.stepCount).toBeGreaterThan(0);
  for (const { cx } of [hidden, open])
    for (const table of ["context_sessions", "context_entries", "core_originals"])
      expect(cx.db.all(`SELECT * FROM ${table}`)).toEqual([]);
});

it("raises the bias when recent files are read again, keeps them next time, and calms down", async () => {
  const { host, ledger } = start();
  const bias = () => host.engine.session.recovery.bias;
  await host.turn("Look.", [read("a.ts", 20), read("b.ts", 20), muse("x", 400), muse("y", 400), say("Ok.")]);
  await host.compact();
  await host.turn("Again.", [read("a.ts", 20), read("b.ts", 20), say("Ok.")]);
  expect(bias()).toBe("rescue");
  await host.turn(
    "Others.",
    [..."cdefgh"].map((name) => read(`${name}.ts`, 5)).concat(muse("z", 400), muse("w", 400), say("Ok.")),
  );
  expect(bias()).toBe("aggressive");
  await host.compact();
  expect(ledger()).toContain("|| a.ts, as read");
  await host.turn("Calm.", [say("Ok.")]);
  expect(bias()).toBe("normal");
});

it("brings pinned facts and the focus view into the ledger", async () => {
  const { host, ledger } = start({
    others: [offering({ pinnedFacts: () => ["Deploys on Friday"], focusView: () => "- Paint the hull" })],
  });
  await work(host, 10);
  expect(ledger()).toContain("## Pinned facts\n| Deploys on Friday");
  expect(ledger()).toContain("## Open plan\n| - Paint the hull");
});

it("does not show an edit that was undone as the file's state", async () => {
  const changedFiles = ({ cwd }) => [{ path: `${cwd}/net.ts`, what: "reverted" }];
  const { host, seen } = start({ others: [offering({ changedFiles })] });
  await host.turn("Mend it", [
    use("write", { path: "net.ts", content: "const knots = mendEverything();" }, "ok"),
    say("Done."),
  ]);
  await work(host, 12);
  const ledger = seen()
    .split("\n")
    .filter((line) => line.startsWith("|"));
  expect(ledger).toContain("| reverted net.ts");
  expect(ledger.join("\n")).not.toContain("mendEverything");
});

it("keeps the fact in the ledger in place of a claim that was challenged", async () => {
  const checkedReply = (_, reply) => reply.replace("All tests pass.", "The last run failed.");
  const { host, ledger } = start({ others: [offering({ checkedReply })] });
  await host.turn("Test it", [run("test", 5), say("All tests pass.")]);
  await host.turn("Think.", [muse("a", 600), muse("b", 600), say("Ok.")]);
  await host.compact();
  expect(ledger()).toContain("The last run failed.");
  expect(ledger()).not.toContain("All tests pass.");
});
