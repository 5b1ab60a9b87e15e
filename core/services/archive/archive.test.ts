import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { testApp, testScope } from "../../../tests/support.ts";

const put = (app, scope, text) => app.archive.put(scope, { text, label: "test" });
const stateOf = async (app, scope, hash) => (await app.archive.get(scope, hash)).state;
const KB = 1 / 1024;

it("names an original by its BLAKE3 digest, and keeps it across a restart", async () => {
  const app = testApp();
  expect(await put(app, testScope(app), "abc")).toBe("6437b3ac38465133");
  app.close();
  const restarted = testApp([], { stateDir: app.stateDir });
  expect((await restarted.archive.get(testScope(restarted), "6437b3ac38465133")).text).toBe("abc");
});

it("gives any string back whole", async () => {
  const app = testApp();
  const scope = testScope(app);
  const unit = fc.constantFrom("a", "\0", "\ufeff", "\ud800", "\udc00", "字", "\r\n", "\ufffe");
  const comesBack = async (text) => (await app.archive.get(scope, await put(app, scope, text))).text === text;
  await fc.assert(fc.asyncProperty(fc.string({ unit }), comesBack), { seed: 1, numRuns: 60 });
});

it("shares originals within a family of sessions and with the machine's user, and with nobody else", async () => {
  const app = testApp();
  app.sessions.adopt("agent:helper:subagent:1", "agent:main:ann");
  const hash = await put(app, testScope(app, "agent:helper:subagent:1"), "private");
  app.close();
  const later = testApp([], { stateDir: app.stateDir });
  expect(await stateOf(later, testScope(later, "agent:main:ann"), hash)).toBe("found");
  expect(await stateOf(later, later.sessions.local(), hash)).toBe("found");
  expect(await stateOf(later, testScope(later, "agent:main:bob"), hash)).toBe("unknown");
});

it("at its size cap evicts only originals of ended sessions, and otherwise refuses", async () => {
  const app = testApp([], { settings: { archive: { maxMegabytes: 2 * KB } } });
  const [ended, live] = [testScope(app, "agent:main:a"), testScope(app, "agent:main:b")];
  const kept = await put(app, live, "l".repeat(1000));
  const old = await put(app, ended, "e".repeat(1000));
  await expect(put(app, live, "n".repeat(1000))).rejects.toThrow("archive is full");
  await app.archive.end(ended.sessionKey, ended.sessionId);
  await put(app, live, "n".repeat(1000));
  expect([await stateOf(app, ended, old), await stateOf(app, live, kept)]).toEqual(["evicted", "found"]);
});

it("evicts live originals by capacity and by TTL when the owner sets them", async () => {
  let now = 0;
  const app = testApp([], { settings: { archive: { capacity: 2, ttlHours: 1 } }, now: () => ++now });
  const scope = testScope(app);
  const hashes = [await put(app, scope, "1"), await put(app, scope, "2")];
  now += 3_000_000;
  hashes.push(await put(app, scope, "3"));
  const states = () => Promise.all(hashes.map((hash) => stateOf(app, scope, hash)));
  expect(await states()).toEqual(["evicted", "found", "found"]);
  now += 1_000_000;
  await app.archive.prune();
  expect(await states()).toEqual(["evicted", "evicted", "found"]);
});

it("forgets a conversation's originals, except those that another holds too", async () => {
  const app = testApp();
  const [ann, bob] = [testScope(app, "agent:main:ann"), testScope(app, "agent:main:bob")];
  const [own, both] = [await put(app, ann, "own"), await put(app, ann, "both"), await put(app, bob, "both")];
  await app.archive.forget(ann.sessionKey);
  expect([await stateOf(app, app.sessions.local(), own), await stateOf(app, bob, both)]).toEqual(["unknown", "found"]);
});

it("keeps an incognito session's originals off the disk", async () => {
  const app = testApp();
  const scope = testScope(app, "agent:main:dashboard:incognito-1");
  expect(await stateOf(app, scope, await put(app, scope, "secret"))).toBe("found");
  expect(existsSync(app.db.path)).toBe(false);
});
