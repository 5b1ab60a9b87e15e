import { appendFileSync, existsSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempDir } from "../../../../tests/support.ts";
import { ParserPool } from "../parse/pool.ts";
import { query } from "../query/queries.ts";
import { IndexClient } from "../service/client.ts";
import { edgesOf, testIndex, writeTree } from "../testing.ts";

const statesOf = ({ db }) =>
  Object.fromEntries(
    db.all("SELECT path, coalesce(reason, state) AS state FROM files").map(({ path, state }) => [path, state]),
  );
const graphOf = (index) => [
  ...edgesOf(index, true),
  ...index.db
    .all("SELECT path || kind || qualified_name || line AS text FROM nodes JOIN files ON files.id = file")
    .map(({ text }) => text)
    .sort(),
];

const SNIPPETS = {
  ts: [
    "export function f() {}",
    "export class A { m() {} }",
    "export class B { m() {} n() {} }",
    'import { A } from "./a";\nexport const make = () => new A();',
    'import { B } from "./b";\nexport const make = () => new B();',
    'export * from "./a";',
    'export { make as f } from "./b";',
    'import { f, make } from "./c";\nfunction use(x) { f(); make().m(); x.n(); }',
    'import * as b from "./b";\nclass C extends b.B { m() { super.m(); b.f(); } }',
    "\n\n",
  ],
  go: ["type T struct{}", "func (t T) M() {}", "func New() T { return T{} }", "func use() { New().M() }", "\n"],
  kt: [
    "open class A { fun m() {} }",
    "class B : A()",
    "fun A.n() {}",
    "fun String.n() {}",
    "fun make() = B()",
    "fun use(s: String) { make().m(); make().n(); s.n() }",
  ],
  cc: [
    "namespace a { struct S { void m(); }; }",
    "namespace a { void S::m() {} }",
    "namespace a::b { S make() {} }",
    "namespace a { using T = S; }",
    "void use() { a::b::make().m(); a::T::m(); }",
  ],
};
const path = fc.constantFrom("a", "b", "c", "c/index");
const step = fc.record({
  kind: fc.constantFrom("write", "write", "write", "delete", "rename"),
  path,
  to: path,
  picks: fc.uniqueArray(fc.nat(9), { maxLength: 5 }),
});

it("gives the same graph as a rebuild after any edits, renames and deletions", async () => {
  const root = writeTree(tempDir(), { "c/keep.txt": "" });
  const [live, rebuilt] = [testIndex(root), testIndex(root)];
  const holds = async (extension, steps) => {
    for (const { kind, picks, ...names } of steps) {
      const [path, to] = [names.path, names.to].map((name) => `${name}.${extension}`);
      const file = join(root, path);
      const text = picks.map((pick) => SNIPPETS[extension][pick % SNIPPETS[extension].length]).join("\n");
      if (kind === "write") writeFileSync(file, extension === "go" ? `package p\n${text}` : text);
      else if (kind === "delete") rmSync(file, { force: true });
      else if (existsSync(file)) renameSync(file, join(root, to));
      live.touch([path, to]);
      await live.sync();
    }
    for (const table of ["files", "file_facts", "file_dependencies", "nodes", "edges", "unresolved_refs"])
      rebuilt.db.run(`DELETE FROM ${table}`);
    for (const table of ["nodes_fts", "bodies_fts"])
      rebuilt.db.run(`INSERT INTO ${table} (${table}) VALUES ('delete-all')`);
    rebuilt.touch();
    await rebuilt.sync();
    expect(graphOf(live)).toEqual(graphOf(rebuilt));
  };
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom("ts", ...Object.keys(SNIPPETS)),
      fc.array(step, { minLength: 1, maxLength: 4 }),
      holds,
    ),
    {
      seed: 6,
      numRuns: 50,
      endOnFailure: true,
    },
  );
});

it("skips what is ignored, vendored, secret, linked, binary, minified or too large, and reads files saved on Windows", async () => {
  const root = writeTree(tempDir(), {
    ".gitignore": "build/\r\n*.gen.ts\r\n",
    "src/.gitignore": "!keep.gen.ts",
    ...Object.fromEntries(
      ["build/a.ts", "a.gen.ts", "src/keep.gen.ts", "node_modules/a.js", "a.min.js", "secrets.py", "old/a.ts"].map(
        (name) => [name, ""],
      ),
    ),
    "binary.js": "ab\0c",
    "packed.js": "var a=1;".repeat(400),
    "large.js": "\n".repeat(6000),
    "windows.py": Buffer.from("\ufeff# 注释\r\ndef café():\r\n  pass\r\n", "utf16le"),
    "deep.js": `${"[".repeat(900)}\n`,
  });
  symlinkSync(writeTree(tempDir(), { "out.ts": "" }), join(root, "link"));
  const index = testIndex(root, { maxFileBytes: 5120, exclude: ["old/"] });
  await index.sync();
  expect(statesOf(index)).toEqual({
    "src/keep.gen.ts": "parsed",
    "windows.py": "parsed",
    "deep.js": "parsed",
    "binary.js": expect.stringContaining("binary, or UTF-16"),
    "packed.js": "minified",
    "large.js": "over 5 KB (codegraph.maxFileKilobytes)",
  });
  expect((await query(index, "search", { query: "café" })).details.results).toMatchObject([{ line: 2 }]);
  await expect(testIndex(root, { maxFiles: 2 }).sync()).rejects.toThrow("more than 2 source files");
});

const poolOf = (code) =>
  new ParserPool({ program: join(writeTree(tempDir(), { "parser.mjs": code }), "parser.mjs"), fileTimeoutMs: 2000 });

it("loses only the file on which the parser crashes or hangs", async () => {
  const pool = poolOf(`import { serve } from ${JSON.stringify(import.meta.resolve("../../../../core/lib/child.ts"))};
    serve((jobs) => {
      const has = (name) => jobs.some(({ path }) => path === name);
      if (has("crash.js")) process.kill(process.pid, "SIGKILL");
      return has("hang.js") ? new Promise(() => {}) : { outcomes: jobs.map(() => ({ state: "skipped", reason: "read" })) };
    });`);
  const index = testIndex(writeTree(tempDir(), { "a.js": "", "crash.js": "", "hang.js": "", "z.js": "" }), {}, pool);
  const { text } = await query(index, "status");
  expect(statesOf(index)).toEqual({
    "a.js": "read",
    "crash.js": "the parser crashed (SIGKILL)",
    "hang.js": "parsing took over 2 s",
    "z.js": "read",
  });
  expect(text).toContain("failed: crash.js");
});

it("blames no file when no parser can start", async () => {
  const index = testIndex(writeTree(tempDir(), { "a.js": "", "b.js": "" }), {}, poolOf("process.exit(3)"));
  await expect(index.sync()).rejects.toThrow(/No parser process can start.*exit code 3/);
  expect(statesOf(index)).toEqual({});
});

it("names a file that keeps changing while it answers", async () => {
  const root = writeTree(tempDir(), { "a.js": "function first() {}" });
  const index = testIndex(root, {
    onProgress: ({ phase }) => phase === "ready" && appendFileSync(join(root, "a.js"), "\n"),
  });
  expect((await query(index, "search", { query: "first" })).text).toMatch(/^\[Stale: a.js changed since indexing.\]/);
});

it("follows changes by its watcher, and without one before it answers from a changed file", async () => {
  const root = writeTree(tempDir(), { "a.js": "function first() {}" });
  const [watched, unwatched] = [testIndex(root, { watch: true }), testIndex(root)];
  await Promise.all([watched.sync(), unwatched.sync()]);
  writeTree(root, { "a.js": "\n\nfunction first() {}", "new/b.js": "function second() {}" });
  await vi.waitFor(() => expect(statesOf(watched)).toHaveProperty(["new/b.js"]), 30_000);
  expect((await query(unwatched, "node", { symbol: "first", maxChars: 1000 })).details.line).toBe(3);
});

it("resumes after its process is killed half-way, and replaces a corrupt index", async () => {
  const files = Array.from({ length: 450 }, (_, i) => [
    `f${i}.js`,
    `import { f${i + 1} } from "./f${i + 1}.js";\nexport function f${i}() { f${i + 1}(); }`,
  ]);
  const databasePath = join(writeTree(tempDir(), { "index.db": "not a database".repeat(100) }), "index.db");
  const client = new IndexClient(join(import.meta.dirname, "../service/indexer.child.ts"), {
    root: writeTree(tempDir(), Object.fromEntries(files)),
    databasePath,
  });
  onTestFinished(() => client.stop());
  client.onProgress = ({ phase }) => phase === "parsing" && process.kill(client.pid, "SIGKILL");
  await expect(client.ask("status")).rejects.toThrow("resumes where it was");
  const totals = [];
  client.onProgress = ({ phase, total }) => phase === "parsing" && totals.push(total);
  expect((await client.ask("impact", { symbol: "f449", depth: 1000, limit: 1000 })).details.affected).toHaveLength(449);
  expect(Math.max(0, ...totals)).toBeLessThanOrEqual(250);
});
