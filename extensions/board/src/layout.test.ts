import * as fc from "fast-check";
import { expect, it } from "vitest";
import { layOut } from "../public/layout.ts";
import { NODE_TYPES } from "./tree/node.ts";

it("moves no node when others arrive, overlaps none, and never runs back in time", async () => {
  const any = fc.record({ back: fc.nat(6), nodeType: fc.constantFrom(...NODE_TYPES) });
  await fc.assert(
    fc.property(fc.array(any, { maxLength: 60, size: "max" }), fc.nat(60), (all, earlier) => {
      const nodes = all.map(({ back, nodeType }, id) => ({ id, nodeType, parentId: back ? id - back : null }));
      const places = (some) => [...layOut(some, new Set()).values()].map(({ x, y }) => [x, y]);
      const whole = places(nodes);
      expect(places(nodes.slice(0, earlier))).toEqual(whole.slice(0, earlier));
      expect(new Set(whole.map(String)).size).toBe(nodes.length);
      expect(whole.toSorted((a, b) => a[0] - b[0])).toEqual(whole);
    }),
    { seed: 8, numRuns: 200 },
  );
});
