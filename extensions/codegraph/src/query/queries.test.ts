import * as fc from "fast-check";
import { expect, it } from "vitest";
import { tempDir } from "../../../../tests/support.ts";
import { testIndex, writeTree } from "../testing.ts";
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
  expect((await ask("callers", { symbol: "Door.lock" })).text).toMatch(/0 calls.*\nUnresolved calls.*: use.py:5$/);
});

it("follows an override and a constructor to their callers, and lists registrations apart", async () => {
  const ask = askerOf({
    "a.ts": `class Base { run() {} }
      class Job extends Base { constructor() {} run() {} }
      function start(base: Base) { base.run(); new Job(); setTimeout(start); }`,
  });
  expect((await ask("callers", { symbol: "Job.run" })).text).toContain("whose 1 caller may reach it too");
  expect((await ask("impact", { symbol: "Job.run" })).details.affected.map(({ name }) => name)).toContain("start");
  expect((await ask("callers", { symbol: "Job.constructor" })).details.callers).toMatchObject([{ caller: "start" }]);
  expect((await ask("callers", { symbol: "start" })).details).toMatchObject({
    callers: [],
    registrations: [{ basis: "callback" }],
  });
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

it("gives one file at most a fifth of explore's results and tests 15%, within a small project's budget", async () => {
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
  expect(files).toHaveLength(4);
  expect(text.length).toBeLessThanOrEqual(13_000);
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
