import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { listBackups, openSqlite } from "../../../../core/lib/index.ts";
import { tempDir, testRuntime, testScope } from "../../../../tests/support.ts";
import { backUp, restore } from "./backup.ts";

const kinds = (db) =>
  db
    .prepare("SELECT kind FROM core_journal ORDER BY id")
    .all()
    .map(({ kind }) => kind);

it("restores under a connection that stays open, and keeps later markers redeemable", async () => {
  const cx = testRuntime();
  const scope = testScope(cx);
  cx.journal.record(scope, { kind: "before" });
  const gateway = openSqlite(cx.db.path);
  const path = backUp(cx);
  cx.journal.record(scope, { kind: "after" });
  const hash = await cx.archive.put(scope, { text: "later", label: "test" });
  expect(kinds(gateway)).toEqual(["before", "after"]);

  const { earlier, unreadable } = await restore(cx, path);
  const setAside = openSqlite(earlier);
  expect([kinds(gateway), kinds(setAside), unreadable]).toEqual([["before"], ["before", "after"], 0]);
  expect((await cx.archive.get(scope, hash)).text).toBe("later");
  for (const db of [gateway, setAside]) db.close();
});

it("replaces a corrupt database, and refuses a file that is no backup", async () => {
  const cx = testRuntime();
  cx.journal.record(undefined, { kind: "kept" });
  const path = backUp(cx);
  const junk = join(tempDir(), "junk.db");
  cx.db.close();
  for (const file of [junk, cx.db.path]) writeFileSync(file, "junk".repeat(1000));
  await expect(restore(cx, junk)).rejects.toThrow("not a usable backup");
  expect(() => backUp(cx)).toThrow("not a database");
  expect(listBackups(cx.dataDir)).toHaveLength(1);
  expect((await restore(cx, path)).unreadable).toBe(1);
  expect(kinds(cx.db)).toEqual(["kept"]);
  expect(() => backUp(cx, path)).toThrow("exists already");
  expect(() => backUp(cx, join(tempDir(), "missing", "copy.db"))).toThrow("there is no folder");
  await expect(restore(cx, tempDir())).rejects.toThrow("is a folder");
});

it("waits for another writer, and keeps what that one archived", async () => {
  const cx = testRuntime();
  const path = backUp(cx);
  const hash = await cx.archive.put(testScope(cx), { text: "later", label: "test" });
  const gateway = openSqlite(cx.db.path).exec("BEGIN IMMEDIATE");
  gateway.exec(
    "INSERT INTO core_journal (at, kind, data) VALUES (0, 'after', '{}'); UPDATE core_holders SET label = 'late'",
  );
  setTimeout(() => gateway.exec("COMMIT").close(), 50);
  await restore(cx, path);
  expect(kinds(cx.db)).toEqual([]);
  expect((await cx.archive.get(testScope(cx), hash)).holder.label).toBe("late");
});

it("never acknowledges a write to a file that was moved away", async () => {
  const cx = testRuntime();
  cx.journal.record(undefined, { kind: "before" });
  renameSync(cx.db.path, join(cx.dataDir, "moved"));
  cx.journal.record(undefined, { kind: "after" });
  const reader = openSqlite(cx.db.path);
  expect(kinds(reader)).toEqual(["after"]);
  reader.close();
});
