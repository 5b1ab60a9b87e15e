import { statSync, truncateSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { chela } from "../../tests/support.ts";
import { listBackups } from "../lib/sqlite/backups.ts";
import { backUpDaily } from "../../extensions/base/src/backup/daily.ts";
import { openSqlite } from "../lib/sqlite/driver.ts";
import { forgetSession } from "./deletions.ts";
import { prune } from "./upkeep.ts";
import { defineSettings } from "../contract/settings.ts";
import { hurryLockWaits, testApp, testScope } from "../../tests/support.ts";
import { DAY_MS } from "../lib/time.ts";

function clocked(extensions = [], options = {}) {
  const clock = { now: Date.now() };
  return { clock, app: testApp(extensions, { now: () => clock.now, ...options }) };
}

it("keeps three daily backups, and restores an emptied database from the newest", async () => {
  const { app, clock } = clocked();
  clock.now -= 4 * DAY_MS;
  for (const day of [1, 2, 3, 4]) {
    clock.now += DAY_MS;
    app.journal.record(undefined, { kind: `day ${day}` });
    await backUpDaily(app);
    await backUpDaily(app);
    expect(listBackups(app.dataDir)).toHaveLength(Math.min(day, 3));
  }
  const good = listBackups(app.dataDir);
  app.db.close();
  truncateSync(app.db.path);
  clock.now += DAY_MS;
  await expect(backUpDaily(app)).rejects.toThrow("0 bytes");
  expect(listBackups(app.dataDir)).toEqual(good);
  expect((await chela(app, "doctor")).stdout).toMatch(/broken +database .*0 bytes/);
  expect(statSync(app.db.path).size).toBe(0);
  expect((await chela(app, "backup", "restore", "--yes")).status).toBe(0);
  expect(app.journal.read({ kind: "day 4" })).toHaveLength(1);
});

it("erases nothing under a clock that leapt, until the leap has lasted", async () => {
  const { app, clock } = clocked();
  const start = clock.now;
  app.journal.record(undefined, { kind: "kept" });
  for (const days of [3650, 0, 3650, 1]) {
    clock.now = start + days * DAY_MS;
    await prune(app);
    expect(app.journal.read({ kind: "kept" })).toHaveLength(1);
  }
  clock.now = start + 500 * DAY_MS;
  for (let round = 0; round < 25; round++) await prune(app);
  expect(app.journal.read({ kind: "kept" })).toEqual([]);
});

it("prunes an extension that is switched off", async () => {
  const { Type } = await import("@sinclair/typebox");
  const settings = [defineSettings("off", { enabled: Type.Boolean({ default: true }) })];
  const off = { id: "off", settings, prune: vi.fn() };
  const app = testApp([off], { settings: { off: { enabled: false } } });
  await prune(app);
  expect([app.extensions.includes(off), off.prune.mock.calls.length]).toEqual([false, 1]);
});

it("removes the originals of sessions that the host no longer has, but not while a relative may read them", async () => {
  const live = new Set(["agent:main:live"]);
  const session = { getSessionEntry: ({ sessionKey }) => (live.has(sessionKey) ? {} : undefined) };
  const host = { runtime: { agent: { session, resolveAgentWorkspaceDir: () => "/nowhere" } } };
  const { app, clock } = clocked([], { host });
  app.sessions.adopt("agent:main:subagent:child", "agent:main:live");
  const scopes = ["live", "subagent:child", "pruned"].map((name) => testScope(app, `agent:main:${name}`));
  const hashes = await Promise.all(
    scopes.map((scope) => app.archive.put(scope, { text: scope.sessionKey, label: "" })),
  );
  const states = () => Promise.all(hashes.map(async (hash, i) => (await app.archive.get(scopes[i], hash)).state));
  await prune(app);
  expect(await states()).toEqual(["found", "found", "found"]);
  clock.now += 2 * DAY_MS;
  await prune(app);
  expect(await states()).toEqual(["found", "found", "unknown"]);
  expect(await app.archive.heldBytes()).toBe("agent:main:live".length);
});

it("tells the owner, once, before open conversations fill the archive", async () => {
  const app = testApp([], { settings: { archive: { maxMegabytes: 0.01 } } });
  const note = (facts) => app.notes.compose(testScope(app, "agent:main:main", facts), "Hi");
  await app.archive.put(testScope(app), { text: "a".repeat(7000), label: "" });
  expect(await note()).toBeUndefined();
  await app.archive.put(testScope(app), { text: "b".repeat(2000), label: "" });
  expect(await note({ isOwner: false })).toBeUndefined();
  expect(await note()).toContain("fill 85% of Chela's archive");
  expect(await note()).toBeUndefined();
});

it("applies a deletion that met a storage fault later, also after a restart", async () => {
  const app = testApp();
  const scope = testScope(app);
  const hash = await app.archive.put(scope, { text: "private", label: "" });
  const holder = openSqlite(app.db.path).exec("BEGIN IMMEDIATE");
  hurryLockWaits();
  await forgetSession(app, scope.sessionKey);
  holder.close();
  expect((await app.archive.get(scope, hash)).state).toBe("found");
  for (const timer of app.shared("core.deletions.chela").values()) clearTimeout(timer);
  app.close();

  const restarted = testApp([], { stateDir: app.stateDir });
  await prune(restarted);
  expect((await restarted.archive.get(scope, hash)).state).toBe("unknown");
  const later = await restarted.archive.put(scope, { text: "a new conversation", label: "" });
  await prune(restarted);
  expect((await restarted.archive.get(scope, later)).state).toBe("found");
});
