import * as fc from "fast-check";
import { expect, it } from "vitest";
import { tempDir } from "../../../../tests/support.ts";
import { IN_PROCESS, testIndex, writeTree } from "../testing.ts";
import { query } from "./queries.ts";

const many = (count, each) => Array.from({ length: count }, (_, i) => each(i));

function askerOf(files) {
  const index = testIndex(writeTree(tempDir(), files));
  return (name, args) => query(index, name, { limit: 50, maxChars: 24_000, ...args });
}

it("looks through an alias, and names the calls that it could not place", async () => {
  const ask = askerOf({
    "base.py": "def check(): pass\nclass Door:\n  def lock(self): pass\nclass File:\n  def lock(self): pass",
    "use.py": "import base\ncheck = base.check\ndef run(thing):\n  check()\n  thing.lock()",
  });
  expect(await ask("callers", { symbol: "check" })).toMatchObject({
    text: expect.stringMatching(/^1 call of check/),
    details: { target: { file: "base.py" }, callers: [{ file: "use.py", line: 4, guess: false }] },
  });
  expect((await ask("callers", { symbol: "Door.lock" })).text).toMatch(
    /^No resolved direct call.*\nUnresolved.*\nuse.py:5: thing.lock\(\)$/,
  );
});

it("follows an override and a constructor to their callers, and lists registrations apart", async () => {
  const ask = askerOf({
    "a.ts": `class Base { run() {} }
      class Job extends Base { constructor() {} run() {} }
      function start(base: Base) { base.run(); new Job(); setTimeout(start); }`,
  });
  expect((await ask("callers", { symbol: "Job.run" })).text).toContain(
    "with 1 call that may reach it:\na.ts:3 in start",
  );
  expect((await ask("impact", { symbol: "Job.run" })).details.affected.map(({ name }) => name)).toContain("start");
  expect((await ask("callers", { symbol: "Job.constructor" })).details.callers).toMatchObject([{ caller: "start" }]);
  expect((await ask("callers", { symbol: "start" })).details).toMatchObject({
    callers: [],
    registrations: [{ basis: "callback" }],
  });
});

it.each([
  [
    "a.ts",
    `function weigh() {}
    class Box { get mass() { return weigh(); } get size() { return 1; } }
    class Bag { get size() { return 2; } }
    function ship(box: Box, other) { return box.mass + other.size; }
    function order(box: Box) { const mass = ship(box, {}); return mass; }`,
  ],
  [
    "a.py",
    `def weigh(): pass
class Box:
  @property
  def mass(self): return weigh()
  @property
  def size(self): return 1
class Bag:
  @property
  def size(self): return 2
def ship(box: Box, other): return box.mass + other.size
def order(box: Box):
  mass = ship(box, {})
  return mass`,
  ],
])("takes the read of a getter for a call in callees and impact, in %s", async (file, text) => {
  const ask = askerOf({ [file]: text });
  expect((await ask("callees", { symbol: "ship" })).details).toMatchObject({
    callees: [{ qualifiedName: "Box.mass", guess: false }],
    unresolved: [{ name: "size" }],
  });
  expect((await ask("callees", { symbol: "order" })).details.callees).toMatchObject([{ name: "ship" }]);
  expect((await ask("impact", { symbol: "weigh" })).details.affected).toMatchObject([
    { name: "mass", depth: 1 },
    { name: "ship", depth: 2 },
    { name: "order", depth: 3 },
  ]);
  expect((await ask("impact", { symbol: "Box" })).text).toContain("ask for their callers: Box.size\n");
});

it("searches exact names, then short prefixes, then names before signatures and docs", async () => {
  const ask = askerOf({
    "a.js": `/** About a cart. */ function documented() {}
      function signed(cart) {}
      function emptyCart() {} function cartography() {} function carts() {} function cart() {}`,
  });
  expect((await ask("search", { query: "cart" })).details.results.map(({ name }) => name)).toEqual([
    "cart",
    "carts",
    "cartography",
    "emptyCart",
    "signed",
    "documented",
  ]);
});

it("explores named symbols that share a file first", async () => {
  const ask = askerOf({
    "a.js": "function loadRow() {\n  // saveRow comes later\n}",
    "b.js": "function loadRow() {\n}\nfunction saveRow() {\n}",
  });
  expect((await ask("explore", { query: "loadRow and saveRow" })).files[0]).toBe("b.js");
});

it.each([
  ["gl: fix the blur radius", "gl/paint.js"],
  ["[gl] Fix the blur radius", "gl/paint.js"],
  ["fix(gl): the blur radius", "gl/paint.js"],
  ["Remove the stale lease", "lease.js"],
])("takes the area of the task %j for a place, and its verb for no topic", async (query, file) => {
  const ask = askerOf({
    "gl/paint.js": "function paint() {\n  return radius;\n}",
    "glyphs/paint.js": "function paint() {\n  return blur(radius);\n}",
    "lease.js": "function renew() {\n  return lease;\n}",
    "remove.js": "function remove() {\n  return 1;\n}",
  });
  expect((await ask("explore", { query })).files[0]).toBe(file);
});

it("gives one file at most a fifth of explore's results and tests 15%, within the usual size", async () => {
  const source = many(8, (i) => `function refund${i}() {\n${"  // refund the order\n".repeat(40)}}`).join("\n");
  const ask = askerOf(
    Object.fromEntries(
      many(4, (i) => [`src/${i}.js`, `test/${i}.js`])
        .flat()
        .map((path) => [path, source]),
    ),
  );
  const { text, files, details } = await ask("explore", { query: "refund an order" });
  const counts = Map.groupBy(details.symbols, ({ file }) => (file.startsWith("test/") ? "tests" : file));
  expect(Array.from(counts.values(), ({ length }) => length)).toEqual([4, 4, 4, 4, 3]);
  expect(files).toContain("src/3.js");
  expect(text.length).toBeLessThanOrEqual(8000);
});

it("takes any text as a question, and never as search syntax", async () => {
  const ask = askerOf({ "a.js": "function near() {}" });
  const piece = fc.oneof(
    fc.constantFrom(...'" * ( ) : ^ - \\ \0 NEAR OR near a.b 重试 $x ß'.split(" "), " "),
    fc.string(),
  );
  const answers = async (pieces, name) => {
    expect((await ask(name, { query: pieces.join("") })).text).not.toBe("");
  };
  await fc.assert(fc.asyncProperty(fc.array(piece), fc.constantFrom("explore", "search"), answers), { seed: 6 });
});

it("shows what is named first and whole, also past the usual size", async () => {
  const method = (name) =>
    `  def ${name}(self):\n${many(90, (i) => `    step_${i} = "of ${name}, a long one"\n`).join("")}`;
  const ask = askerOf({
    "a.py": `class Oven:\n${["warm_up", "bake", "cool_down"].map(method).join("")}`,
    "b.py": "def oven_notes():\n  return 'warm up, bake and cool down the oven'",
  });
  for (const question of [
    "Oven warm_up bake cool_down",
    "how do Oven.warm_up, Oven.bake and cool_down work together?",
  ]) {
    const { text, files } = await ask("explore", { query: question });
    expect(files[0]).toBe("a.py");
    expect(text.match(/step_89/g)).toHaveLength(3);
  }
  const { text } = await ask("explore", { query: "warm_up cool_down", maxChars: 6000 });
  expect(text).toMatch(/step_89[\s\S]*more lines, from line/);
});

it("answers from the finished part of an index, and searches the text of the rest", async () => {
  const root = writeTree(tempDir(), {
    "a.js": "function dockBoat() {\n}",
    "z.js": "// Moor at the far pier.\ndockBoat();",
  });
  const halfWay = Promise.withResolvers();
  const index = testIndex(
    root,
    {},
    {
      async run([first], _bytes, done) {
        await IN_PROCESS.run([first], 0, done);
        halfWay.resolve();
        await new Promise(() => {});
      },
      close() {},
    },
  );
  index.sync();
  await halfWay.promise;
  const ask = async (name, args) => (await query(index, name, { limit: 50, maxChars: 24_000, ...args }, 0)).text;
  expect(await ask("explore", { query: "where do we moor at a pier" })).toMatch(
    /not complete yet[\s\S]*## z.js\n1\t\/\/ Moor/,
  );
  expect(await ask("callers", { symbol: "dockBoat" })).toMatch(/No resolved direct call[\s\S]*z.js:2: dockBoat/);
});
