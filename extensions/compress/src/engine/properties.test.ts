import * as fc from "fast-check";
import { expect, it } from "vitest";
import { estimateTokens, hashesIn } from "../../../../core/lib/index.ts";
import { testRuntime } from "../../../../tests/support.ts";
import { compress, KINDS, plan, sectionsOf } from "../../library.ts";
import * as sample from "../fixtures/samples.ts";
import { minify, parseJson } from "../rows/json-tree.ts";
import { MAX_INPUT_CHARS } from "./compress.ts";

const linesOf = (line) => Array.from({ length: 600 }, (_, i) => line(i, i === 70 ? "failed" : "ok")).join("\n");
const SAMPLES = {
  json_array: sample.orders,
  json_lines: linesOf((id, status) => JSON.stringify({ id, status })),
  csv: `id,name,status\n${linesOf((i, status) => `${i},"Ann, Jr",${status}`)}`,
  table: `NAME       AGE   STATUS\n${linesOf((i, status) => `pod-${1000 + i}    ${10 + (i % 9)}d   ${status === "ok" ? "Running" : "Failed"}`)}`,
  build_log: sample.testRun(60),
  git_diff: sample.diff,
  search_results: sample.hits,
  listing: linesOf((i) => `src/part${i % 4}/file${i}.ts`),
  html: sample.page,
  snapshot: sample.snapshot,
  mail: sample.mail,
  code: sample.source,
};
const shapes = fc.constantFrom(...Object.values(SAMPLES));
const noise = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.constantFrom(
    "\r",
    "\r\n",
    "\x1b[31m",
    "\x1b[",
    "\ud800",
    "\ufeff",
    '"',
    "\n--\n",
    "\n@@ ",
    "<<ccr:0123456789abcdef 1_rows_offloaded>>",
  ),
);
const damage = (texts) =>
  fc
    .tuple(texts, fc.nat(8000), fc.nat(300), noise)
    .map(([text, at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut));
const damaged = damage(shapes);
const rows = fc
  .array(fc.jsonValue({ maxDepth: 2 }), { minLength: 30, maxLength: 60 })
  .map((list) => JSON.stringify(list, null, 1));
const contents = fc.oneof(
  damaged,
  rows,
  fc.tuple(damaged, damaged).map((parts) => parts.join("\n")),
);
const options = fc.record(
  {
    contentType: fc.constantFrom(...KINDS),
    bias: fc.constantFrom(0.1, 1, 5),
    query: fc.string(),
    exitCode: fc.nat(1),
    maxChars: fc.constant(3000),
    command: fc.constant("a; b"),
  },
  { requiredKeys: [] },
);

it("never faults, never grows, and stores an original that comes back whole", async () => {
  const cx = testRuntime();
  const scope = cx.sessions.local();
  const store = ({ text }) => cx.archive.put(scope, { text, label: "test" });
  const property = fc.asyncProperty(contents, options, async (content, given) => {
    const faults = [];
    const observer = { onEvent: (event) => event.type === "fault" && faults.push(event.error) };
    const { compressed, markers } = await compress(content, { ...given, minChars: 200, store, observer });
    expect(faults).toEqual([]);
    expect(compressed.length).toBeLessThanOrEqual(content.length);
    expect(estimateTokens(compressed)).toBeLessThanOrEqual(estimateTokens(content));
    if (compressed.includes("[… ")) expect(markers).toHaveLength(1);
    for (const hash of markers) expect((await cx.archive.get(scope, hash)).text).toBe(content);
  });
  await fc.assert(property, { seed: 2026, numRuns: 80 });
});

it("shows every line, or a marker that gives it back", async () => {
  const ends = fc.constantFrom("\n", "\r\n", "\r");
  const cell = fc.constantFrom("7%", "1/2", "...", "###", "10:00:00 5", "ok", "failed", ",", " ", "\t", '"', "é");
  const made = fc
    .tuple(fc.array(cell, { minLength: 1, maxLength: 6 }), fc.integer({ min: 20, max: 900 }))
    .map(([cells, count]) => sample.lines(count, (at) => cells.join(`${at}`)));
  const squeezed = (text) => text.replace(/\s+/g, "");
  const holds = async (text, end, lossless) => {
    const content = text.replaceAll("\n", end);
    const stored = new Map();
    const store = ({ hash, text: original }) => stored.set(hash, original);
    const { compressed, markers } = await compress(content, { minChars: 200, store, lossless });
    const shown = squeezed(compressed);
    const missing = text.split("\n").filter((line) => !shown.includes(squeezed(line)));
    if (markers.length === 0) expect(missing).toEqual([]);
    else expect([lossless, stored.get(hashesIn(compressed).at(-1))]).toEqual([false, content]);
  };
  await fc.assert(fc.asyncProperty(fc.oneof(shapes, made), ends, fc.boolean(), holds), { seed: 2026, numRuns: 200 });
});

it.each(Object.entries(SAMPLES))(
  "detects %s, and its compressor survives any damage to it",
  async (contentType, text) => {
    expect(sectionsOf(text).map(({ kind }) => kind)).toContain(contentType);
    const holds = async (content) => {
      const faults = [];
      const observer = { onEvent: (event) => event.type === "fault" && faults.push(event.error) };
      const { compressed } = await plan(content, { contentType, minChars: 200, observer });
      expect(faults).toEqual([]);
      expect(compressed.length).toBeLessThanOrEqual(content.length);
      if (content.isWellFormed()) expect(compressed.isWellFormed()).toBe(true);
    };
    await fc.assert(fc.asyncProperty(damage(fc.constant(text)), holds), { seed: 2026, numRuns: 15 });
  },
);

it("splits any output into sections that join to the same text", async () => {
  const holds = (content, command, failed) => {
    expect(
      sectionsOf(content, command, failed)
        .map(({ text }) => text)
        .join("\n"),
    ).toBe(content);
  };
  const texts = fc.oneof(
    contents,
    fc.string({ unit: fc.constantFrom("{", "[", "}", " ", "\n", "---", "diff --git a b") }),
  );
  await fc.assert(fc.property(texts, fc.constantFrom("", "a", "a; b"), fc.boolean(), holds), { seed: 2026 });
});

it("reads as JSON what JSON.parse does, and minifies it to the same value", async () => {
  const holds = (value, indent, cut) => {
    const text = JSON.stringify([value], null, indent);
    expect(minify(text, parseJson(text))).toBe(JSON.stringify([value]));
    expect(parseJson(text.slice(0, cut % text.length))).toBeUndefined();
  };
  await fc.assert(fc.property(fc.jsonValue(), fc.nat(2), fc.nat(), holds), { seed: 2026, numRuns: 200 });
});

it.each([
  ["over 64 MB", () => "INFO job done\n".repeat(MAX_INPUT_CHARS / 14 + 1)],
  ["JSON nested over 100 deep", () => `${"[".repeat(50_000)}1${"]".repeat(50_000)}`],
])("passes content that is %s unchanged", async (_name, make) => {
  const content = make();
  const { compressed, markers } = await plan(content, { contentType: "json_array" });
  expect([compressed === content, markers]).toEqual([true, []]);
});
