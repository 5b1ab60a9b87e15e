import { expect, it } from "vitest";
import { hostCapChars } from "./result-cap.ts";

it.each([
  [200_000, "plain", 64_000],
  [128_000, "plain", 32_000],
  [64_000, "plain", 16_000],
  [16_000, "plain", 8000],
  [200_000, "北京", 16_000],
  [8000, "한국", 2000],
])("lets a window of %i show this much of %s: %i", (windowTokens, sample, chars) => {
  expect(hostCapChars(windowTokens, sample)).toBe(chars);
});
