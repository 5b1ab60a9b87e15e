import { statSync, truncateSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { keepBackups } from "../../extensions/base/src/backup/daily.ts";
import { hurryLockWaits, testExtension, testRuntime, testScope } from "../../tests/support.ts";
import { chela } from "../../tests/terminal.ts";
import { defineSettings, enabled } from "../contract/settings.ts";
import { listBackups } from "../lib/sqlite/backups.ts";
import { openSqlite } from "../lib/sqlite/driver.ts";
import { DAY_MS } from "../lib/time.ts";
import { composeNote } from "./pipeline.ts";

function clocked(extensions = [], options = {}) {
  const clock = { now: Date.now() };
  return { clock, cx: testRuntime(extensions, { now: () => clock.now, ...options }) };
}

it("keeps three daily backups, and restores an emptied database from the newest", async () => {
  const { cx, clock } = clocked();
  clock.now -= 4 * DAY_MS;
  for (const day of [1, 2, 3, 4]) {
    clock.now += DAY_MS;
    cx.journal.record(undefined, { kind: `day ${day}` });
    await keepBackups(cx);
    await keepBackups(cx);
    expect(listBackups(cx.dataDir)).toHaveLength(Math.min(day, 3));
  }
  const good = listBackups(cx.dataDir);
  cx.db.close();
  truncateSync(cx.db.path);
  clock.now += DAY_MS;
  await keepBackups(cx);
  expect(cx.faults.list()).toContainEqual(expect.objectContaining({ source: "storage" }));
  expect(listBackups(cx.dataDir)).toEqual(good);
  expect((await chela(cx, "doctor")).stdout).toMatch(/Broken: database: .*0 bytes/);
  expect(statSync(cx.db.path).size).toBe(0);
  expect((await chela(cx, "backup", "restore", "--yes")).status).toBe(0);
  expect(cx.journal.read({ kind: "day 4" })).toHaveLength(1);
});

it("erases nothing under a clock that leapt, until the leap has lasted", async () => {
  const { cx, clock } = clocked();
  const start = clock.now;
  cx.journal.record(undefined, { kind: "kept" });
  for (const days of [3650, 0, 3650, 1]) {
    clock.now = start + days * DAY_MS;
    await cx.upkeep.prune();
    expect(cx.journal.read({ kind: "kept" })).toHaveLength(1);
  }
  clock.now = start + 500 * DAY_MS;
  for (let round = 0; round < 25; round++) await cx.upkeep.prune();
  expect(cx.journal.read({ kind: "kept" })).toEqual([]);
});

it("prunes an extension that is switched off", async () => {
  const settings = defineSettings("off", { enabled });
  const prune = vi.fn();
  const off = testExtension("off", { retention: { prune } }, { settings });
  const cx = testRuntime([off], { settings: { off: { enabled: false } } });
  await cx.upkeep.prune();
  expect([cx.bundle.extensions.some(({ id }) => id === "off"), prune.mock.calls.length]).toEqual([false, 1]);
});

it("removes the originals of sessions that the host no longer has, but not while a relative may read them", async () => {
  const live = new Set(["agent:main:live"]);
  const session = { getSessionEntry: ({ sessionKey }) => (live.has(sessionKey) ? {} : undefined) };
  const api = { runtime: { agent: { session, resolveAgentWorkspaceDir: () => "/nowhere" } } };
  const { cx, clock } = clocked([], { api });
  cx.sessions.adopt("agent:main:subagent:child", "agent:main:live");
  const scopes = ["live", "subagent:child", "pruned"].map((name) => testScope(cx, `agent:main:${name}`));
  const hashes = await Promise.all(scopes.map((scope) => cx.archive.put(scope, { text: scope.sessionKey, label: "" })));
  const states = () => Promise.all(hashes.map(async (hash, i) => (await cx.archive.get(scopes[i], hash)).state));
  await cx.upkeep.prune();
  expect(await states()).toEqual(["found", "found", "found"]);
  clock.now += 2 * DAY_MS;
  await cx.upkeep.prune();
  expect(await states()).toEqual(["found", "found", "unknown"]);
  expect(await cx.archive.heldBytes()).toBe("agent:main:live".length);
});

it("tells the owner, once, before open conversations fill the archive", async () => {
  const cx = testRuntime([], { settings: { archive: { maxMegabytes: 0.01 } } });
  const note = (facts) => composeNote(cx, testScope(cx, "agent:main:main", facts), "Hi");
  await cx.archive.put(testScope(cx), { text: "a".repeat(7000), label: "" });
  expect(await note()).toBeUndefined();
  await cx.archive.put(testScope(cx), { text: "b".repeat(2000), label: "" });
  expect(await note({ isOwner: false })).toBeUndefined();
  expect(await note()).toContain("fill 85% of Chela's archive");
  expect(await note()).toBeUndefined();
});

it("applies a deletion that met a storage fault later, also after a restart", async () => {
  const cx = testRuntime();
  const scope = testScope(cx);
  const hash = await cx.archive.put(scope, { text: "private", label: "" });
  const holder = openSqlite(cx.db.path).exec("BEGIN IMMEDIATE");
  hurryLockWaits();
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  await cx.upkeep.forget(scope.sessionKey);
  vi.useRealTimers();
  holder.close();
  expect((await cx.archive.get(scope, hash)).state).toBe("found");
  cx.close();

  const restarted = testRuntime([], { stateDir: cx.host.stateDir });
  await restarted.upkeep.prune();
  expect((await restarted.archive.get(scope, hash)).state).toBe("unknown");
  const later = await restarted.archive.put(scope, { text: "a new conversation", label: "" });
  await restarted.upkeep.prune();
  expect((await restarted.archive.get(scope, later)).state).toBe("found");
});
