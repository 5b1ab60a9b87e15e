import { expect, it } from "vitest";
import { prefixOf, stemOf, tellingWords } from "./terms.ts";
import { wordsOf } from "./words.ts";

it.each([
  ["client", "clients", "client", "client"],
  ["query", "queries", "queri", "quer"],
  ["connected", "connections", "connect", "connect"],
  ["run", "running", "run", "run"],
  ["北京", "北京", "北京", "北京"],
])("joins %s and %s", (one, other, stem, prefix) => {
  expect([one, other].map(stemOf)).toEqual([stem, stem]);
  expect([one, other].map(prefixOf)).toEqual([prefix, prefix]);
});

it("keeps a short word whole", () => {
  expect(["api", "ids", "try"].map(prefixOf)).toEqual(["api", "ids", "try"]);
});

it.each([
  ["Why doesn't a client use the file?", "client use file"],
  ["Who won?", "won"],
  ["我们的会议在哪里", "会议"],
  ["once", "once"],
])("searches %s by %s", (text, words) => {
  expect(tellingWords(wordsOf(text)).join(" ")).toBe(words);
});
