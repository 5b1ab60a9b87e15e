import * as fc from "fast-check";
import { expect, it } from "vitest";
import { matchesGlob } from "./patterns.ts";

it("matches exactly what the same regular expression would", async () => {
  const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  const holds = (pattern, text) => {
    expect(matchesGlob(pattern, text)).toBe(new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(text));
  };
  await fc.assert(fc.property(textOf("a", "b", "*"), textOf("a", "b"), holds), { seed: 4, numRuns: 500 });
});
