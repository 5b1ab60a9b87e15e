import { expect, it } from "vitest";
import { estimateTokens, hashesIn, openSqlite } from "../../../../core/lib/index.ts";
import { decide, processResult } from "../../../../core/runtime/index.ts";
import { markFragments } from "../../../../hosts/openclaw/hooks/fragments.ts";
import {
  hurryLockWaits,
  partsOf,
  testCall,
  testExtension,
  testRuntime,
  testScope,
  toolOf,
} from "../../../../tests/support.ts";
import { compress } from "../../descriptor.ts";
import { lines, orders, testRun, word } from "../fixtures/samples.ts";
import { noteModelCall } from "./in-view.ts";
import { planner } from "./planner.ts";

const RUN = testRun(120);

function agent(settings = {}, { facts = {}, others = [], ...options } = {}) {
  const cx = testRuntime([compress, ...others], { settings, ...options });
  const scope = testScope(cx, "agent:main:main", facts);
  const callOf = (tool, params) => testCall(scope, tool, params);
  const see = async (text, tool = "exec", command = "npm test") => {
    const result = {
      call: callOf(tool, { command }),
      nested: [],
      command,
      isError: false,
      details: {},
      originals: [text],
      texts: [text],
    };
    return (await processResult(cx, result)).texts[0];
  };
  return { cx, scope, see, calls: (tool, params) => decide(cx, callOf(tool, params)) };
}

it("leaves a marker that can be redeemed after a restart", async () => {
  const { cx, see } = agent();
  const [hash] = hashesIn(await see(RUN));
  cx.close();
  const again = agent({}, { stateDir: cx.host.stateDir });
  expect((await again.cx.archive.get(again.scope, hash)).text).toBe(RUN);
});

it("counts only what the host would have let through, and does large work in another process", async () => {
  const { cx, see } = agent({}, { facts: { windowTokens: 64_000 } });
  const long = testRun(1500);
  const text = await see(long);
  expect(cx.usage.savings().compression).toBe(estimateTokens(long.slice(0, 16_000)) - estimateTokens(text));
  expect(cx.state(planner).child.pid).toBeDefined();
});

it.each(["read", "headroom_retrieve", "ctx_compress", "files__read_text_file", "github__issues"])(
  "leaves the result of %s alone",
  async (tool) => {
    expect(await agent({ compress: { skipTools: ["github__*"] } }).see(RUN, tool)).toBe(RUN);
  },
);

it.each([[[compress]], [[]]])("says that the outcome of a run is unknown when its end is lost", async (extensions) => {
  const cx = testRuntime(extensions);
  const call = { id: "1", tool: "exec", params: {}, scope: testScope(cx), via: "direct", paths: [] };
  const originals = [testRun(4000).slice(0, 100_000)];
  const { texts } = await processResult(
    cx,
    {
      call,
      nested: [],
      command: "t",
      details: {},
      originals,
      texts: originals,
    },
    (last) => markFragments(cx, last),
  );
  expect(texts[0]).toMatch(/^\[Fragment: .*outcome is unknown.*sent to a file/);
});

it("only records in observe mode", async () => {
  const { cx, see } = agent({ compress: { mode: "observe" } });
  expect(await see(RUN)).toBe(RUN);
  expect(cx.usage.savings()).toEqual({ observed: expect.toSatisfy((tokens) => tokens > 1000) });
  expect((await cx.archive.size()).originals).toBe(0);
});

it("cuts nothing when the archive is full or locked, or a keep-pattern is broken", async () => {
  const locked = agent();
  await locked.cx.archive.size();
  const other = openSqlite(locked.cx.db.path);
  other.exec("BEGIN IMMEDIATE");
  hurryLockWaits();
  const troubled = [locked, agent({ archive: { maxMegabytes: 0.001 } }), agent({ compress: { keepPatterns: ["("] } })];
  for (const { cx, see } of troubled) {
    expect(await see(RUN)).toBe(RUN);
    expect(cx.faults.list()).not.toEqual([]);
  }
  other.close();
});

it("cuts nothing when the disk is full", async () => {
  const { cx, see } = agent();
  cx.db.connection.pragma(`max_page_count = ${cx.db.connection.pragma("page_count", { simple: true })}`);
  expect(await see(RUN)).toBe(RUN);
  expect(cx.faults.list()[0].message).toContain("full");
});

it("sends a difference only while the earlier output is in view", async () => {
  let steps = 0;
  const context = testExtension("context", { provides: { pressure: () => [{ steps }] } });
  const { cx, scope, see } = agent({}, { others: [context] });
  const rows = lines(200, (at) => `${word(at)},${word(at + 1)},x`);
  const isRepeat = async () => (await see(rows)).startsWith("[Reads as");
  expect([await isRepeat(), await isRepeat()]).toEqual([false, true]);
  steps++;
  expect([await isRepeat(), await isRepeat()]).toEqual([false, true]);
  for (const input of [9000, 2000]) noteModelCall(cx, scope, { input, cacheRead: 0, cacheWrite: 0 });
  expect([await isRepeat(), await isRepeat()]).toEqual([false, true]);
  partsOf(cx, "compress").stages.compacted(scope);
  expect(await isRepeat()).toBe(false);
});

it.each([
  ["retrieves", (hash) => ["headroom_retrieve", { hash }]],
  ["runs again", () => ["exec", { command: "npm test | cat" }]],
])("keeps more of a kind that the agent %s, and no more of another", async (_name, regret) => {
  const { see, calls } = agent({ compress: { repeats: false } });
  const rows = orders.slice(0, orders.indexOf("},", 8000) + 1).concat("]");
  const before = [await see(RUN), await see(rows)];
  for (let round = 0; round < 4; round++) await calls(...regret(hashesIn(await see(RUN))[0]));
  expect((await see(RUN)).length).toBeGreaterThan(before[0].length * 1.5);
  expect(await see(rows)).toBe(before[1]);
});

it("answers ctx_compress, and names the content types after a wrong one", async () => {
  const { cx, scope } = agent();
  const { details } = await toolOf(cx, "ctx_compress").call(scope, { content: RUN, contentType: "build_log" });
  expect(details.savings).toBeGreaterThan(0.8);
  expect((await cx.archive.get(scope, details.markers[0])).text).toBe(RUN);
  expect(await toolOf(cx, "ctx_compress").call(scope, { content: RUN, contentType: "log" })).toMatchObject({
    ok: false,
    text: expect.stringContaining("build_log"),
  });
});
