import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { testRuntime, testScope } from "../../../tests/support.ts";

const put = (cx, scope, text) => cx.archive.put(scope, { text, label: "test" });
const stateOf = async (cx, scope, hash) => (await cx.archive.get(scope, hash)).state;
const KB = 1 / 1024;

it("names an original by its BLAKE3 digest, and keeps it across a restart", async () => {
  const cx = testRuntime();
  expect(await put(cx, testScope(cx), "abc")).toBe("6437b3ac38465133");
  cx.close();
  const restarted = testRuntime([], { stateDir: cx.host.stateDir });
  expect((await restarted.archive.get(testScope(restarted), "6437b3ac38465133")).text).toBe("abc");
});

it("gives any string back whole", async () => {
  const cx = testRuntime();
  const scope = testScope(cx);
  const unit = fc.constantFrom("a", "\0", "\ufeff", "\ud800", "\udc00", "字", "\r\n", "\ufffe");
  const comesBack = async (text) => (await cx.archive.get(scope, await put(cx, scope, text))).text === text;
  await fc.assert(fc.asyncProperty(fc.string({ unit }), comesBack), { seed: 1, numRuns: 60 });
});

it("shares originals within a family of sessions and with the machine's user, and with nobody else", async () => {
  const cx = testRuntime();
  cx.sessions.adopt("agent:helper:subagent:1", "agent:main:ann");
  const hash = await put(cx, testScope(cx, "agent:helper:subagent:1"), "private");
  cx.close();
  const later = testRuntime([], { stateDir: cx.host.stateDir });
  expect(await stateOf(later, testScope(later, "agent:main:ann"), hash)).toBe("found");
  expect(await stateOf(later, later.sessions.local(), hash)).toBe("found");
  expect(await stateOf(later, testScope(later, "agent:main:bob"), hash)).toBe("unknown");
});

it("at its size cap evicts only originals of ended sessions, and otherwise refuses", async () => {
  const cx = testRuntime([], { settings: { archive: { maxMegabytes: 2 * KB } } });
  const [ended, live] = [testScope(cx, "agent:main:a"), testScope(cx, "agent:main:b")];
  const kept = await put(cx, live, "l".repeat(1000));
  const old = await put(cx, ended, "e".repeat(1000));
  await expect(put(cx, live, "n".repeat(1000))).rejects.toThrow("archive is full");
  await cx.archive.end(ended.sessionKey, ended.sessionId);
  await put(cx, live, "n".repeat(1000));
  expect([await stateOf(cx, ended, old), await stateOf(cx, live, kept)]).toEqual(["evicted", "found"]);
});

it("evicts live originals by capacity and by TTL when the owner sets them", async () => {
  let now = 0;
  const cx = testRuntime([], { settings: { archive: { capacity: 2, ttlHours: 1 } }, now: () => ++now });
  const scope = testScope(cx);
  const hashes = [await put(cx, scope, "1"), await put(cx, scope, "2")];
  now += 3_000_000;
  hashes.push(await put(cx, scope, "3"));
  const states = () => Promise.all(hashes.map((hash) => stateOf(cx, scope, hash)));
  expect(await states()).toEqual(["evicted", "found", "found"]);
  now += 1_000_000;
  await cx.archive.prune();
  expect(await states()).toEqual(["evicted", "evicted", "found"]);
});

it("forgets a conversation's originals, except those that another holds too", async () => {
  const cx = testRuntime();
  const [ann, bob] = [testScope(cx, "agent:main:ann"), testScope(cx, "agent:main:bob")];
  const [own, both] = [await put(cx, ann, "own"), await put(cx, ann, "both"), await put(cx, bob, "both")];
  await cx.archive.forget(ann.sessionKey);
  expect([await stateOf(cx, cx.sessions.local(), own), await stateOf(cx, bob, both)]).toEqual(["unknown", "found"]);
});

it("keeps an incognito session's originals off the disk", async () => {
  const cx = testRuntime();
  const scope = testScope(cx, "agent:main:dashboard:incognito-1");
  expect(await stateOf(cx, scope, await put(cx, scope, "secret"))).toBe("found");
  expect(existsSync(cx.db.path)).toBe(false);
});
