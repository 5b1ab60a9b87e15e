import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { listBackups } from "../../../../core/lib/sqlite/backups.ts";
import { tempDir, testApp, testScope } from "../../../../tests/support.ts";
import { backUp, restore } from "./backup.ts";
import { openSqlite } from "../../../../core/lib/sqlite/driver.ts";

const kinds = (db) =>
  db
    .prepare("SELECT kind FROM core_journal ORDER BY id")
    .all()
    .map(({ kind }) => kind);

it("restores under a connection that stays open, and keeps later markers redeemable", async () => {
  const app = testApp();
  const scope = testScope(app);
  app.journal.record(scope, { kind: "before" });
  const gateway = openSqlite(app.db.path);
  const path = backUp(app);
  app.journal.record(scope, { kind: "after" });
  const hash = await app.archive.put(scope, { text: "later", label: "test" });
  expect(kinds(gateway)).toEqual(["before", "after"]);

  const { earlier, unreadable } = await restore(app, path);
  const setAside = openSqlite(earlier);
  expect([kinds(gateway), kinds(setAside), unreadable]).toEqual([["before"], ["before", "after"], 0]);
  expect((await app.archive.get(scope, hash)).text).toBe("later");
  for (const db of [gateway, setAside]) db.close();
});

it("replaces a corrupt database, and refuses a file that is no backup", async () => {
  const app = testApp();
  app.journal.record(undefined, { kind: "kept" });
  const path = backUp(app);
  const junk = join(tempDir(), "junk.db");
  app.db.close();
  for (const file of [junk, app.db.path]) writeFileSync(file, "junk".repeat(1000));
  await expect(restore(app, junk)).rejects.toThrow("not a usable backup");
  expect(() => backUp(app)).toThrow("not a database");
  expect(listBackups(app.dataDir)).toHaveLength(1);
  expect((await restore(app, path)).unreadable).toBe(1);
  expect(kinds(app.db)).toEqual(["kept"]);
  expect(() => backUp(app, path)).toThrow("exists already");
  expect(() => backUp(app, join(tempDir(), "missing", "copy.db"))).toThrow("there is no folder");
  await expect(restore(app, tempDir())).rejects.toThrow("is a folder");
});

it("waits for another writer, and keeps what that one archived", async () => {
  const app = testApp();
  const path = backUp(app);
  const hash = await app.archive.put(testScope(app), { text: "later", label: "test" });
  const gateway = openSqlite(app.db.path).exec("BEGIN IMMEDIATE");
  gateway.exec(
    "INSERT INTO core_journal (at, kind, data) VALUES (0, 'after', '{}'); UPDATE core_holders SET label = 'late'",
  );
  setTimeout(() => gateway.exec("COMMIT").close(), 50);
  await restore(app, path);
  expect(kinds(app.db)).toEqual([]);
  expect((await app.archive.get(testScope(app), hash)).holder.label).toBe("late");
});

it("never acknowledges a write to a file that was moved away", async () => {
  const app = testApp();
  app.journal.record(undefined, { kind: "before" });
  renameSync(app.db.path, join(app.dataDir, "moved"));
  app.journal.record(undefined, { kind: "after" });
  const reader = openSqlite(app.db.path);
  expect(kinds(reader)).toEqual(["after"]);
  reader.close();
});
