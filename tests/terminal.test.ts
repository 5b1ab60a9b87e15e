import { expect, it } from "vitest";
import { columns } from "../core/terminal.ts";

it("lines columns up by what the terminal shows", () => {
  expect(
    columns([
      ["北京", 1],
      ["abc", 2],
      ["e\u0301", 3],
    ]),
  ).toBe("北京  1\nabc   2\ne\u0301     3");
});
