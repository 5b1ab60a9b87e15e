import { expect, it } from "vitest";
import { hashesIn } from "../../../../core/lib/index.ts";
import { decide } from "../../../../core/runtime/index.ts";
import { testCall } from "../../../../tests/support.ts";
import { lines, muse, read, run, say, start, textIn, use } from "../fixtures/script.ts";
import { tokensOf } from "../history/messages.ts";

const MINUTE = 60_000;
const sizeOf = (request) => request.reduce((sum, message) => sum + tokensOf(message), 0);
const stepsOf = (cx) => cx.journal.read({ kind: "context.step" }).map(({ data }) => data);

it.each([
  ["Book a table for four in Lisbon on Friday.", false],
  ["Count the rows of cargo.csv by port.", false],
  ["把下周的航班改到周五", false],
  ["Thanks. Now give me the main points of that.", true],
  ["Is line 12 of tides.md right?", true],
  ["Which harbour has the longest log?", true],
  ["Go on", true],
])("after a pause, keeps what an errand read only for a request that goes on with it: %s", async (request, stays) => {
  const { cx, host, clock, seen } = start({ window: 200_000 });
  await host.turn("Sum up the tide tables.", [read("tides.md", 900), say("High water is at six.")]);
  clock.now += 10 * MINUTE;
  await host.turn(request, [say("Done.")]);
  expect(seen().includes("tides.md line 450")).toBe(stays);
  expect(seen()).toMatch(/Sum up the tide tables[\s\S]*High water is at six/);
  expect(cx.usage.savings()["cache-rewrite"]).toBeUndefined();
  if (!stays)
    expect((await cx.archive.get(host.engine.scope, hashesIn(seen())[0])).text).toContain("tides.md line 450");
});

it("keeps a coder's reads through a new topic, also when the edits have left the view", async () => {
  const { host, clock, seen } = start({ window: 200_000 });
  const edit = use("edit", { path: "a.ts", edits: [{ oldText: "a", newText: "b" }] }, "ok");
  await host.turn("Mend it.", [edit, muse("a", 900), say("Ok.")]);
  await host.compact();
  await host.turn("Look around.", [read("tides.md", 400), say("Ok.")]);
  clock.now += 10 * MINUTE;
  await host.turn("Rename every cargo field for clarity.", [say("Done.")]);
  expect(seen()).toContain("tides.md line 200");
});

it.each([64_000, 1_000_000])("cuts a long turn before anything is refused, in a window of %i", async (window) => {
  const { host } = start({ window, canCutTurn: true, answeredBy: { model: "claude-opus-5-5" } });
  const thinking = { type: "thinking", thinking: "Hm.", thinkingSignature: "c2ln" };
  const script = Array.from({ length: 100 }, (_, i) => run(`buoy${i}`, 100));
  await host.turn(
    "Survey the buoys.",
    script.map((each) => ({ ...each, content: [thinking, ...each.content] })),
  );
  expect(host.overflows).toBe(0);
  expect(Math.max(...host.requests.map(sizeOf))).toBeLessThan(50_000);
  for (const [i, request] of host.requests.slice(1).entries()) expect(textIn(request)).toContain(`buoy${i} line 50 `);
});

it("takes no step that frees a sliver and rewrites the rest, and shows the overflow that follows", async () => {
  const { cx, host } = start({ window: 64_000, overhead: 8000 });
  await host.turn("First.", [run("old", 330), say("Ok.")]);
  await host.turn("Go on.", [...Array.from({ length: 14 }, (_, i) => muse(`part${i}`, 450)), say("Ok.")]);
  expect(stepsOf(cx)).toMatchObject([{ overflow: true }]);
  expect(host.engine.takeNotice().text).toContain("The model refused a request as too long.");
});

it("counts all as rewritten when the first change lies beyond the cache's look-back", async () => {
  const rewritten = async (lookBackBlocks) => {
    const cache = { read: 1, write: 1.01, lifetimeMs: 1e9, lookBackBlocks };
    const { cx, host } = start({ window: 200_000, cache, settings: { windowUse: "full", protectedRecentTurns: 1 } });
    await host.turn("First.", [muse("words", 500), run("log", 1200), say("Ok.")]);
    await host.turn("Next.", [...Array.from({ length: 12 }, (_, i) => run(`small${i}`, 1)), say("Ok.")]);
    await host.turn("Last.", [say("Ok.")]);
    return stepsOf(cx)[0].rewritten;
  };
  expect((await rewritten(20)) - (await rewritten(undefined))).toBeGreaterThan(4000);
});

it("sends the lines of a second read once, whole when asked again, and whole once the first read is gone", async () => {
  const { host, seen } = start({ window: 64_000, settings: { windowUse: "full" } });
  const count = (text) => seen().split(text).length - 1;
  const changed = lines("net", 120).replace("net line 60 ", "mended line ");
  const again = () => use("read", { path: "net" }, changed);
  await host.turn("Look.", [read("net", 120), muse("a", 900), say("Ok.")]);
  await host.turn("Again.", [again(), say("Ok.")]);
  expect([count("net line 30 "), count("mended line "), count("Lines unchanged")]).toEqual([1, 1, 2]);
  const copied = testCall(host.engine.scope, "write", { path: "net", content: seen().slice(-400) });
  expect((await decide(host.cx, copied)).block).toContain("Nothing was written");
  await host.compact();
  await host.turn("And now?", [say("Ok.")]);
  expect([count(changed), count("Lines unchanged")]).toEqual([1, 0]);
  await host.turn("Twice.", [again(), again(), say("Ok.")]);
  expect(count(changed)).toBe(2);
});

it("archives the text of old writes, says what an output was about, and refuses a copied marker", async () => {
  const { cx, host, clock, seen } = start({ window: 200_000, settings: { protectedRecentTurns: 0 } });
  const content = lines("draft", 300);
  await host.turn("Write.", [use("write", { path: "a.md", content }, "ok"), read("log.md", 400), say("Ok.")]);
  clock.now += 10 * MINUTE;
  await host.turn("Later.", [say("Ok.")]);
  expect(seen()).toMatch(/Snipped: log.md line 0 .* About: harbour/);
  expect(seen()).not.toContain("draft line");
  const [marker] = /\[Chela archived.*/.exec(seen());
  expect((await cx.archive.get(host.engine.scope, hashesIn(marker)[0])).text).toBe(content);
  const copied = testCall(host.engine.scope, "write", { path: "b.md", content: marker });
  expect((await decide(cx, copied)).block).toContain("Nothing was written");
});
