import * as fc from "fast-check";
import { expect, it } from "vitest";
import { estimateTokens } from "../../../../core/lib/index.ts";
import { STATUSES } from "../tree/node.ts";
import { pruneTree } from "./prune.ts";

const node = (id, parentId, status, more = {}) => ({
  id,
  parentId,
  status,
  nodeType: "sub-goal",
  name: id.toUpperCase(),
  ...more,
});
const tree = [
  node("old", null, "completed"),
  node("oldbug", "old", "bug"),
  node("root", null, "in-progress"),
  node("sand", "root", "completed", { content: "a sibling's text" }),
  node("paint", "root", "in-progress"),
  node("launch", "root", "pending"),
  node("grit", "sand", "completed"),
  node("primer", "paint", "completed", { content: "two coats", notes: "dries slowly" }),
  node("champagne", "launch", "pending"),
];

it("keeps the path, the children in full and the siblings' titles, and counts the rest", () => {
  expect(pruneTree(tree, { budgetTokens: 500 }).split("\n")).toEqual([
    "- [in-progress] ROOT (root)",
    "  - [completed] SAND (sand)",
    "  - FOCUS [in-progress] PAINT (paint)",
    "    - [completed] PRIMER (primer): two coats | Notes: dries slowly",
    "  - [pending] LAUNCH (launch)",
    "Also open:",
    "- [pending] CHAMPAGNE (champagne)",
    "Not shown: 2 completed, 1 bug.",
  ]);
});

it("follows a chosen focus, also when children come before their parents", () => {
  expect(pruneTree(tree.toReversed(), { budgetTokens: 500, focusId: "grit" })).toMatch(
    /ROOT.*\n.*SAND.*\n.*FOCUS.*GRIT/,
  );
});

it("keeps both ends of a chain that is too deep to show", () => {
  const chain = Array.from({ length: 20_000 }, (_, i) => node(`n${i}`, i ? `n${i - 1}` : null, "in-progress"));
  expect(pruneTree(chain, { budgetTokens: 300 })).toMatch(
    /^- .*\(n0\)\n +- … 199\d\d more levels\n.*FOCUS.*\(n19999\)$/s,
  );
});

it("stays in budget and shows the focus for any nodes, cycles and lost parents included", async () => {
  const any = fc.record({
    parent: fc.nat(70),
    status: fc.constantFrom(...STATUSES),
    text: fc.string({ unit: "grapheme", maxLength: 200 }),
  });
  await fc.assert(
    fc.property(fc.array(any, { minLength: 1, maxLength: 60, size: "max" }), fc.nat(900), (all, budgetTokens) => {
      const nodes = all.map(({ parent, status, text }, i) =>
        node(`n${i}`, `n${parent}`, status, { name: text, content: text.repeat(9) }),
      );
      const view = pruneTree(nodes, { budgetTokens });
      expect(estimateTokens(view)).toBeLessThanOrEqual(budgetTokens);
      if (budgetTokens > 250) expect(view).toContain("FOCUS");
    }),
    { seed: 8, numRuns: 100 },
  );
});
