import * as fc from "fast-check";
import { expect, it } from "vitest";
import { flatten, mergeEntries, unflatten } from "./entries.ts";
import { expand } from "./template.ts";
import { tighten } from "./tighten.ts";
import { lineFinder, parseToml, TomlProblem } from "./toml.ts";

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 3, numRuns: 150 });
const leaf = fc.oneof(fc.integer(), fc.string(), fc.boolean(), fc.array(fc.integer()));
const tableOf = (value) =>
  fc.dictionary(fc.constantFrom("a", "b", "a.b", "__proto__", "名"), value, { minKeys: 1, noNullPrototype: true });
const layer = tableOf(tableOf(leaf));
const merge = (...layers) => unflatten(mergeEntries(layers.flatMap((each) => flatten(each))));

it("merging is associative and idempotent", async () => {
  await holds(layer, layer, layer, (a, b, c) => {
    expect(merge(merge(a, b), c)).toEqual(merge(a, merge(b, c)));
    expect(merge(a, a)).toEqual(a);
  });
});

it("a merged value is the later layer's, else the earlier one's", async () => {
  await holds(layer, layer, (a, b) => {
    const expected = new Map([...flatten(a), ...flatten(b)].map(({ path, value }) => [JSON.stringify(path), value]));
    expect(new Map(flatten(merge(a, b)).map(({ path, value }) => [JSON.stringify(path), value]))).toEqual(expected);
  });
});

it("tightening never loosens", async () => {
  const list = fc.uniqueArray(fc.constantFrom("a", "b", "c", "d"));
  await holds(fc.integer(), fc.integer(), list, list, (now, wanted, nowList, wantedList) => {
    expect(tighten("lower", now, wanted).value).toBe(Math.min(now, wanted));
    expect(tighten("higher", now, wanted).value).toBe(Math.max(now, wanted));
    expect(tighten(undefined, now, wanted).value).toBe(now);
    expect(tighten("more", nowList, wantedList).value).toEqual(expect.arrayContaining(nowList));
    expect(nowList).toEqual(expect.arrayContaining(tighten("fewer", nowList, wantedList).value));
  });
});

const context = (vars = {}, env = {}) => ({ vars: new Map(Object.entries(vars)), builtIns: new Map(), env });
const braces = fc.string({ unit: fc.constantFrom("{{", "}}", "{", "x", "y", " ", "$&", "\n") });

it("an escaped text expands to itself", async () => {
  await holds(braces, (text) => {
    expect(expand(text.replaceAll("{{", "{{{{"), context()).value).toBe(text);
  });
});

it("a value from the environment is inserted as it is, never expanded again", async () => {
  await holds(braces, (value) => {
    expect(expand("<{{env.V}}>", context({ x: "no" }, { V: value })).value).toBe(`<${value}>`);
  });
});

it("any variables expand, or fail with a reason", async () => {
  await holds(braces, braces, braces, (text, x, y) => {
    try {
      expect(typeof expand(text, context({ x, y })).value).toBe("string");
    } catch (error) {
      expect(error.message).toMatch(/cycle|unknown placeholder/);
    }
  });
});

it("refuses variables that multiply", () => {
  const vars = Object.fromEntries(Array.from({ length: 7 }, (_, i) => [`v${i}`, i ? `{{v${i - 1}}}`.repeat(50) : ""]));
  expect(() => expand("{{v6}}", context(vars))).toThrow("at most 1000 placeholders");
});

it("refuses a value that grows too long, and a file that nests too deeply", () => {
  expect(() => expand("{{x}}{{x}}", context({ x: "a".repeat(60_000) }))).toThrow("at most 100000 characters");
  expect(() => parseToml(`a = ${"[".repeat(50_000)}`)).toThrow(TomlProblem);
});

it("refuses a code fence that was pasted with an example", () => {
  expect(() => parseToml("```toml\na = 1\n```")).toThrow("illegal character in key");
});

it("any text parses as TOML, or fails with a line", async () => {
  await holds(
    fc.string({ unit: fc.constantFrom("[", "]", "a", ".", "=", '"', "'", "\\", "\n", "1", "“", "{", "#") }),
    (text) => {
      try {
        for (const key of Object.keys(parseToml(text))) expect(lineFinder(text)([key]) ?? 1).toBeGreaterThan(0);
      } catch (error) {
        expect(error).toBeInstanceOf(TomlProblem);
        expect(error.line).toBeGreaterThan(0);
      }
    },
  );
});
