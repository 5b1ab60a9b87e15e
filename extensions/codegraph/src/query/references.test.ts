import { expect, it } from "vitest";
import { tempDir } from "../../../../tests/support.ts";
import { testIndex, writeTree } from "../testing.ts";
import { query } from "./queries.ts";

function askerOf(files) {
  const index = testIndex(writeTree(tempDir(), files));
  return (name, args) => query(index, name, { limit: 1000, maxChars: 24_000, ...args });
}

const places = (list) => list.map(({ file, line, role }) => `${file}:${line}${role ? ` ${role}` : ""}`);

it("lists a method with its overrides and their calls, and keeps apart what is unresolved or only mentioned", async () => {
  const ask = askerOf({
    "pets.py": `class Pet:
  def feed(self): pass
class Cat(Pet):
  def feed(self): super().feed()
class Dog(Pet):
  def feed(self): pass
class Blog:
  def feed(self): pass
def care(cat: Cat, blog: Blog, thing):
  cat.feed()
  later(cat.feed)
  blog.feed()
  thing.feed()
  getattr(cat, "feed")
  print(f"{cat.feed()}")
  feed = 1
  return feed`,
    "docs/pets.md": "Call `feed` daily.\nfeeding",
    "page.html": "{{ pet.feed }}",
    ".env": "feed=1",
    "secrets.yml": "feed: 1",
  });
  const { details } = await ask("references", { symbol: "Dog.feed" });
  expect(places(details.references)).toEqual(
    ["2 definition", "4 definition", "6 definition", "10 call", "11 value", "15 call"].map((each) => `pets.py:${each}`),
  );
  expect(places(details.unresolved)).toEqual(["pets.py:13"]);
  expect(places(details.mentions)).toEqual(["pets.py:14", "page.html:1", "docs/pets.md:1"]);
  expect((await ask("callers", { symbol: "Pet.feed" })).text).toMatch(/overridden by Cat.feed .*2 calls:\npets.py:10/);
});

it("follows a function through imports and re-exports, and under another name", async () => {
  const ask = askerOf({
    "a.ts": "export function ship() {}",
    "b.ts": 'export {\n  ship,\n} from "./a";',
    "c.ts": 'import { ship as send } from "./b";\nsend();',
    "d.ts": 'import { ship } from "boats";\nship();',
  });
  const { details } = await ask("references", { symbol: "ship" });
  expect(places(details.references)).toEqual(["a.ts:1 definition", "b.ts:2 import", "c.ts:1 import"]);
  expect([places(details.indirect), details.unresolved]).toEqual([["c.ts:2"], []]);
});

it("does not ask which is meant of a method and its override", async () => {
  const ask = askerOf({ "a.ts": "interface Pump { run(): void }\nclass Hand implements Pump { run() {} }" });
  expect(places((await ask("references", { symbol: "run" })).details.references)).toEqual([
    "a.ts:1 definition",
    "a.ts:2 definition",
  ]);
});

it("joins a prototype to its body, and leaves another file's static namesake alone", async () => {
  const ask = askerOf({
    "a.h": "int tally(void);",
    "a.c": "int tally(void) { return 1; }",
    "b.c": "static int tally(void) { return 2; }\nint b(void) { return tally(); }",
    "c.c": '#include "a.h"\nint (*c)(void) = tally;',
  });
  const { details } = await ask("references", { symbol: "tally", file: "a.c" });
  expect(places(details.references)).toEqual(["a.c:1 definition", "a.h:1 definition", "c.c:2 value"]);
});

it("lists a template's specialisation", async () => {
  const ask = askerOf({ "a.cpp": "template <class T> void fit(T a) {}\ntemplate <> void fit<int>(int a) {}" });
  const { details } = await ask("references", { symbol: "fit", file: "a.cpp", line: 1 });
  expect(places(details.unresolved)).toEqual(["a.cpp:2"]);
});

it("tells overloads apart by the types of the arguments, and does not settle a call that fits several", async () => {
  const overloads = ["int", "long", "String", "Collection<String>", "char[]", "Base", "Object"];
  const calls = ["1", "n + 1L", '"a" + n', "new ArrayList<String>()", "s.toCharArray()", "new Sub()", "true"];
  const ask = askerOf({
    "Log.java": [
      "class Log {",
      ...overloads.map((type) => `void put(${type} value) {}`),
      "void use(int n, String s) {",
      ...[...calls, "Outside.value()"].map((argument) => `put(${argument});`),
      "} } class Base {} class Sub extends Base {}",
    ].join("\n"),
  });
  for (const i of overloads.keys()) {
    const { details } = await ask("callers", { symbol: "put", file: "Log.java", line: i + 2 });
    expect([places(details.callers), places(details.unresolved)]).toEqual([[`Log.java:${i + 10}`], ["Log.java:17"]]);
  }
  expect((await ask("callers", { symbol: "Log.put" })).details.callers).toHaveLength(8);
});

it("drops the quotes before it drops a place", async () => {
  const ask = askerOf({
    "a.js": `function ping() {}\n${"ping(); // a rather long line, to fill the answer\n".repeat(300)}`,
  });
  const { text } = await ask("references", { symbol: "ping", maxChars: 3000 });
  expect(text.length).toBeLessThan(3000);
  expect(text).toMatch(/,300,301$/);
});

it("never says that nothing calls a name that stands in unresolved code", async () => {
  const ask = askerOf({ "a.js": "export function flush() {}\nexport function idle() {}", "b.js": "registry.flush();" });
  for (const name of ["callers", "node", "impact"]) {
    const { text } = await ask(name, { symbol: "flush" });
    expect(text).toContain("b.js:1: registry.flush();");
    expect(text).not.toMatch(/\b0 call(?:s|ers)/);
  }
  expect((await ask("callers", { symbol: "idle" })).text).toMatch(/^0 calls of idle/);
});

it("leads an impact with the project's own direct users", async () => {
  const use = (name, used, from) => `import { ${used} } from "${from}";\nexport function ${name}() { ${used}(); }`;
  const ask = askerOf({
    "src/a.js": "export function core() {}",
    "examples/demo.js": use("demo", "core", "../src/a"),
    "src/far.js": use("far", "near", "./near"),
    "src/near.js": use("near", "core", "./a"),
  });
  expect((await ask("impact", { symbol: "core" })).text).toMatch(
    /directly by 1 definition in 1 file:\nnear .*\n.*also reaches.*\nfar .*\n.*\nExamples and docs: examples\/demo.js$/,
  );
});
