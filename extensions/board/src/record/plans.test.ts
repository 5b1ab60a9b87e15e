import * as fc from "fast-check";
import { expect, it } from "vitest";
import { stepsInText } from "./plans.ts";

it("reads each item of any list, with its mark and its depth", async () => {
  const marks = { "": undefined, "[ ] ": undefined, "[x] ": "completed", "[~] ": "in-progress" };
  const item = fc.tuple(
    fc.nat(6),
    fc.constantFrom("- ", "* ", "• ", "12. ", "3) ", "4、"),
    fc.constantFrom(...Object.keys(marks)),
    fc.stringMatching(/^[a-z写][a-z <>*.-]{0,20}[a-z]$/),
  );
  const holds = (items, lineEnd) => {
    const lines = items.map(([indent, ...parts]) => " ".repeat(indent) + parts.join(""));
    expect(stepsInText(["The plan:", ...lines].join(lineEnd))).toEqual(
      items.map(([indent, , mark, text]) => ({ text, indent, status: marks[mark] })),
    );
  };
  await fc.assert(fc.property(fc.array(item, { minLength: 1 }), fc.constantFrom("\n", "\r\n"), holds), { seed: 8 });
});
