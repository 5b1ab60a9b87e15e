import * as fc from "fast-check";
import { expect, it } from "vitest";
import { matchesWildcard } from "./wildcard.ts";

it("matches what the same pattern would as a regex", async () => {
  const word = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  await fc.assert(
    fc.property(word("a", "b", ".", "*"), word("a", "b", ".", "\n"), (pattern, text) => {
      const regex = new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`, "s");
      expect(matchesWildcard(pattern, text)).toBe(regex.test(text));
    }),
    { numRuns: 2000 },
  );
});
