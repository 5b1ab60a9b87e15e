import * as fc from "fast-check";
import { expect, it } from "vitest";
import { testApp } from "../../../../core/testing.ts";
import { estimateTokens } from "../../../../core/text/tokens.ts";
import { compress, KINDS } from "../../library.ts";
import * as sample from "../fixtures/samples.ts";

const shapes = fc.constantFrom(
  sample.testRun(60),
  ...[sample.orders, sample.diff, sample.hits, sample.page, sample.snapshot, sample.mail, sample.source],
);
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
const damaged = fc
  .tuple(shapes, fc.nat(8000), fc.nat(300), noise)
  .map(([text, at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut));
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
  const app = testApp();
  const scope = app.sessions.local();
  const store = ({ text }) => app.archive.put(scope, { text, label: "test" });
  const property = fc.asyncProperty(contents, options, async (content, given) => {
    const faults = [];
    const observer = { onEvent: (event) => event.type === "fault" && faults.push(event.error) };
    const { compressed, markers } = await compress(content, { ...given, minChars: 200, store, observer });
    expect(faults).toEqual([]);
    expect(compressed.length).toBeLessThanOrEqual(content.length);
    expect(estimateTokens(compressed)).toBeLessThanOrEqual(estimateTokens(content));
    if (compressed.includes("[… ")) expect(markers).toHaveLength(1);
    for (const hash of markers) expect((await app.archive.get(scope, hash)).text).toBe(content);
  });
  await fc.assert(property, { seed: 2026, numRuns: 150 });
});
