// As on Windows, where a file that another process has open cannot be moved.
import fs, { closeSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { beforeEach, expect, it } from "vitest";
import { openSqlite } from "../../../../core/lib/index.ts";
import { testRuntime } from "../../../../tests/support.ts";
import { backUp, restore } from "./backup.ts";

beforeEach(() => {
  const { renameSync } = fs;
  fs.renameSync = (from, to) => {
    if (from.endsWith("/chela.db")) throw Object.assign(new Error("resource busy or locked"), { code: "EBUSY" });
    renameSync(from, to);
  };
  syncBuiltinESMExports();
  return () => {
    fs.renameSync = renameSync;
    syncBuiltinESMExports();
  };
});

function backedUp() {
  const cx = testRuntime();
  cx.journal.record(undefined, { kind: "kept" });
  return { cx, path: backUp(cx) };
}

it("mends a corrupt database in place, under the gateway's connection, and keeps a copy of the damage", async () => {
  const { cx, path } = backedUp();
  const { rootpage } = cx.db.get("SELECT rootpage FROM sqlite_schema WHERE name = 'core_journal'");
  cx.db.close();
  const file = openSync(cx.db.path, "r+");
  writeSync(file, "junk".repeat(1024), (rootpage - 1) * 4096);
  closeSync(file);
  const gateway = openSqlite(cx.db.path);
  const kinds = () => gateway.prepare("SELECT kind FROM core_journal NOT INDEXED").pluck().all();
  expect(kinds).toThrow("malformed");

  const { earlier } = await restore(cx, path);
  expect(kinds()).toEqual(["kept"]);
  expect(readFileSync(earlier, "latin1")).toContain("junkjunk");
  gateway.close();
});

it("says what to stop when the file is no database at all", async () => {
  const { cx, path } = backedUp();
  cx.db.close();
  writeFileSync(cx.db.path, "junk".repeat(1000));
  await expect(restore(cx, path)).rejects.toThrow("Stop the gateway");
  expect(readFileSync(cx.db.path, "utf8")).toBe("junk".repeat(1000));
});
