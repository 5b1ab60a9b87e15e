import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { extensions } from "../bundle/extensions.ts";
import { hashOf, openSqlite } from "../core/lib/index.ts";
import { breaksBetween, currentSurface } from "../scripts/surface.ts";
import { tempDir, testRuntime } from "./support.ts";

const releases = join(import.meta.dirname, "fixtures", "releases");

it.each(readdirSync(releases))("removes and narrows nothing that release %s offered", async (version) => {
  const released = JSON.parse(readFileSync(join(releases, version, "surface.json"), "utf8"));
  expect(breaksBetween(released, await currentSurface())).toEqual([]);
});

it("notices a removal, a new required argument and a lower limit", () => {
  const released = { offers: ["tool a", "tool a.n", "tool b"], demands: { "tool a.n": { maximum: 9 } } };
  const now = {
    offers: ["tool a", "tool a.n", "tool a.x"],
    demands: { "tool a.n": { maximum: 5 }, "tool a.x": { required: true } },
  };
  expect(breaksBetween(released, now)).toEqual([
    "removed: tool b",
    "narrowed: tool a.n maximum",
    "narrowed: tool a.x required",
  ]);
});

function rowCounts(db) {
  const tables = db
    .prepare("SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite_%'")
    .pluck()
    .all();
  return Object.fromEntries(tables.map((name) => [name, db.prepare(`SELECT count(*) FROM ${name}`).pluck().get()]));
}

it.each(readdirSync(releases))("opens the data of release %s whole", async (version) => {
  const stateDir = tempDir();
  const path = join(stateDir, "chela", "chela.db");
  cpSync(join(releases, version), join(stateDir, "chela"), { recursive: true });
  writeFileSync(path, gunzipSync(readFileSync(`${path}.gz`)));
  const untouched = openSqlite(path);
  const before = rowCounts(untouched);
  untouched.close();

  const cx = testRuntime(extensions, { stateDir });
  // A row for each part's schema, so there are more since parts were added.
  expect(rowCounts(cx.db.connection)).toMatchObject({ ...before, core_versions: expect.any(Number) });
  expect(cx.db.connection.pragma("integrity_check", { simple: true })).toBe("ok");
  const scope = cx.sessions.local(stateDir);
  const hashes = cx.db.all("SELECT hash FROM core_original_bytes").map(({ hash }) => hash);
  expect(hashes).not.toEqual([]);
  for (const hash of hashes) expect(hashOf((await cx.archive.get(scope, hash)).text)).toBe(hash);
  expect(cx.usage.totals().calls).toBe(before.core_usage);
  expect(cx.journal.read({ kind: "guard.call" })).not.toEqual([]);
  const memory = cx.bundle.tools.find(({ name }) => name === "graph_memory");
  expect((await memory.call(scope, { action: "memory_search", params: { query: "harbour" } })).text).toContain(
    "Lisbon",
  );
});
