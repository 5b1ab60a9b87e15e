import * as fc from "fast-check";
import { expect, it } from "vitest";
import { MAX_PARSED_CHARS, MAX_TAGS, parseTags } from "./tags.ts";

const found = (reply) => parseTags(reply).tags.map(({ name, text }) => `${name}:${text.trim()}`);
const seeded = { seed: 8, numRuns: 300 };
const TAGS = ["<plan>", "</plan>", "<think>", "</think>", "<action>", "</action>"];
const pieces = (...more) =>
  fc.array(fc.constantFrom(...TAGS, ...more), { maxLength: 40 }).map((parts) => parts.join(""));

it.each([
  ["<think>a</think><action>b</action>", ["think:a", "action:b"]],
  ["<PLAN id='1'>a<think>b</think>c</plan>", ["plan:ac", "think:b"]],
  ["<plan>a<think>b</plan>c", ["plan:a", "think:b"]],
  ["<thinking>never closed", ["think:never closed"]],
  ["only a closing tag</think>answer", ["think:only a closing tag"]],
  ["</plan><planet><action-list>", []],
  ["use `<think>` or ``<plan>`` here", []],
  ["```xml\n<plan>a</plan>\n```\n<think>b</think>", ["think:b"]],
  ["````\n```\n<plan>\n```\n````", []],
  ["- ~~~\r\n  <plan>\r\n  ~~~\r\n<action>a", ["action:a"]],
  ["```\n<plan>in a block that was cut off", []],
  ["<action>```sh\necho '</action>'\n```</action>x", ["action:```sh\necho '</action>'\n```"]],
  ["a lone ` tick <think>a</think>", ["think:a"]],
])("reads %j", (reply, tags) => {
  expect(found(reply)).toEqual(tags);
});

it("loses none of the words of any reply, and nests tags only in earlier ones", async () => {
  const words = (text) => text.split("Z").length;
  await fc.assert(
    fc.property(pieces("Z", "`", "```", "~~~", "\n", "<", " "), (reply) => {
      const { tags, text } = parseTags(reply);
      expect(words(text + tags.map((tag) => tag.text).join(""))).toBe(words(reply));
      expect(tags.every(({ parent = -1 }, i) => parent < i)).toBe(true);
    }),
    seeded,
  );
});

it("finds no tag in any fenced block", async () => {
  await fc.assert(
    fc.property(pieces("Z", "\n", " `x` "), fc.constantFrom("```", "~~~"), (code, fence) => {
      const reply = `Look:\n${fence}\n${code}\n${fence}\n`;
      expect(parseTags(reply)).toEqual({ tags: [], text: reply });
    }),
    seeded,
  );
});

it("treats what is past its limits as text", () => {
  expect(parseTags("<think>".repeat(100_000)).tags).toHaveLength(MAX_TAGS);
  const long = `${"` ``".repeat(MAX_PARSED_CHARS / 4)}<plan>late</plan>`;
  expect(parseTags(long)).toEqual({ tags: [], text: long });
});

it("finds a tag after any number of fences that nothing closes", () => {
  expect(found(`${"x ```a\n".repeat(25_000)}<plan>late</plan>`)).toEqual(["plan:late"]);
});
