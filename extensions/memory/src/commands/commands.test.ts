import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, it } from "vitest";
import { tempDir, testRuntime } from "../../../../tests/support.ts";
import { chela, testTerminal } from "../../../../tests/terminal.ts";
import { memory } from "../../descriptor.ts";
import { caller, facts } from "../testing.ts";

it("imports, searches, shows, draws, exports and forgets", async () => {
  const [cx, dir] = [testRuntime([memory]), tempDir()];
  const run = async (...args) => {
    const { status, stdout } = await chela(cx, "memory", ...args);
    expect(status).toBe(0);
    return stdout;
  };
  writeFileSync(join(dir, "notes.md"), "# Ann\nKeeps bees.");
  await caller(cx)("commit", facts("Ann likes <script>&", "constructor knows Ann", "Ann trusts Ann"));
  expect(await run("import", dir)).toContain("1 added");
  expect(await run("search", "bee")).toMatch(/Ann: Keeps bees.*notes\.md/);
  expect(await run("search", "bee", "--agent", "other")).toContain("Nothing found");
  expect(JSON.parse(await run("show", "ann", "--json")).relations).toHaveLength(3);
  const svg = await run("graph", "Ann");
  expect(svg).toContain("&#60;script&#62;&#38;");
  expect(svg).not.toMatch(/NaN|<script/);
  const file = join(dir, "export.txt");
  await run("export", file);
  await run("export", file);
  for (const [other, why] of [
    [dir, "is a folder"],
    [join(dir, "notes.md"), "is no export"],
  ])
    expect(await chela(cx, "memory", "export", other)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(why),
    });
  expect(readFileSync(join(dir, "notes.md"), "utf8")).toBe("# Ann\nKeeps bees.");
  expect(readFileSync(file, "utf8")).toContain("Keeps bees");
  expect(await run("forget", "Ann", "--hard")).toMatch(/Forgot 4 items.\n.*notes\.md:1,2 still holds it/);
  expect(await run("show")).toContain("empty");
  expect(await run("import", file)).toContain("4 added");
});

it("loses no acknowledged fact when two processes write at once and are killed in mid-write", async () => {
  const stateDir = tempDir();
  const acknowledged = { a: 0, b: 0 };
  const children = Object.keys(acknowledged).map((name) => {
    const child = testTerminal(stateDir).start(["call"]);
    const request = (i) =>
      JSON.stringify({ tool: "graph_memory", args: { action: "commit", params: facts(`${name} wrote ${i}`) } });
    child.stdin.on("error", () => {}).write(Array.from({ length: 5000 }, (_, i) => `${request(i)}\n`).join(""));
    return { name, child, closed: once(child, "close") };
  });
  const refusals = [];
  for (const { name, child } of children) {
    createInterface(child.stdout).on("line", (line) => {
      if (line.startsWith('{"ok":true')) acknowledged[name]++;
      else refusals.push(line);
      if (Math.min(acknowledged.a, acknowledged.b) >= 30) for (const each of children) each.child.kill("SIGKILL");
    });
  }
  await Promise.all(children.map(({ closed }) => closed));
  const { db } = testRuntime([memory], { stateDir });
  const stored = new Set(db.all("SELECT text FROM memory_items").map(({ text }) => text));
  const expected = Object.entries(acknowledged).flatMap(([name, count]) =>
    Array.from({ length: count }, (_, i) => `${name} wrote ${i}`),
  );
  expect(refusals).toEqual([]);
  expect(expected.length).toBeGreaterThanOrEqual(60);
  expect(expected.filter((text) => !stored.has(text))).toEqual([]);
  expect(db.connection.pragma("integrity_check", { simple: true })).toBe("ok");
});
