import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempDir } from "../../../tests/support.ts";
import { backupDirOf, listBackups } from "./backups.ts";
import { Database } from "./database.ts";
import { openSqlite } from "./driver.ts";

const first = "CREATE TABLE t_rows (value TEXT)";
const second = "ALTER TABLE t_rows ADD COLUMN extra TEXT DEFAULT 'new'";

function open(dir, ...migrations) {
  const db = new Database(join(dir, "chela.db"), [{ id: "t", migrations }]);
  onTestFinished(() => db.close());
  return db;
}

async function seeded(...migrations) {
  const dir = join(tempDir(), "data");
  const db = open(dir, ...migrations);
  await db.write(() => db.run("INSERT INTO t_rows (value) VALUES ('kept')"), { durable: true });
  db.close();
  return dir;
}

it("makes a private folder, and backs up before it migrates", async () => {
  const dir = await seeded(first);
  expect(statSync(dir).mode & 0o777).toBe(0o700);
  expect(listBackups(dir)).toEqual([]);
  expect(open(dir, first, second).all("SELECT * FROM t_rows")).toEqual([{ value: "kept", extra: "new" }]);
  const backup = openSqlite(join(backupDirOf(dir), listBackups(dir)[0]));
  expect(backup.prepare("SELECT * FROM t_rows").all()).toEqual([{ value: "kept" }]);
  backup.close();
});

it("undoes a migration that fails half-way", async () => {
  const dir = await seeded(first);
  expect(() => open(dir, first, `${second}; NOT SQL`).connection).toThrow("syntax error");
  expect(open(dir, first).all("SELECT * FROM t_rows")).toEqual([{ value: "kept" }]);
});

it("refuses a file from a newer release, and leaves it untouched", async () => {
  const dir = await seeded(first, second);
  const before = readFileSync(join(dir, "chela.db"));
  expect(() => open(dir, first).connection).toThrow("newer Chela");
  expect(readFileSync(join(dir, "chela.db")).equals(before)).toBe(true);
});

it("waits for another writer without blocking, and gives up after its patience", async () => {
  const dir = await seeded(first);
  const [db, other] = [open(dir, first), open(dir, first)];
  other.connection.exec("BEGIN IMMEDIATE");
  const insert = () => db.run("INSERT INTO t_rows VALUES ('late')");
  await expect(db.write(insert, { patienceMs: 0 })).rejects.toThrow("locked");
  const waiting = db.write(insert);
  other.connection.exec("COMMIT");
  expect((await waiting).changes).toBe(1);
});

it("does not make each write wait anew for a lock that has outlasted its patience", async () => {
  const dir = await seeded(first);
  const [db, other] = [open(dir, first), open(dir, first)];
  other.connection.exec("BEGIN IMMEDIATE");
  const write = () => db.write(() => db.run("INSERT INTO t_rows VALUES ('late')"), { patienceMs: 40_000 });
  const earliest = write();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => process.uptime() * 1000 + 45_000);
  onTestFinished(() => clock.mockRestore());
  await expect(earliest).rejects.toThrow("locked");
  for (let i = 0; i < 3; i++) await expect(write()).rejects.toThrow("locked");
  other.connection.exec("COMMIT");
  expect((await write()).changes).toBe(1);
});

it("keeps records in order while the file is full, and writes them by itself once there is room", async () => {
  const db = open(await seeded(first), first);
  const faults = [];
  const record = (value) =>
    db.writeSoon(
      () => db.run("INSERT INTO t_rows VALUES (?)", value),
      ({ code }) => faults.push(code),
    );
  db.connection.pragma("max_page_count = 1");
  for (const value of ["a".repeat(100_000), "b"]) record(value);
  const firsts = () => db.all("SELECT value FROM t_rows").map(({ value }) => value[0]);
  expect([firsts(), faults]).toEqual([["k"], ["SQLITE_FULL"]]);
  db.connection.pragma("max_page_count = 1000");
  await vi.waitFor(() => expect(firsts()).toEqual(["k", "a", "b"]), 30_000);
});
