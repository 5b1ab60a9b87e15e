import { expect, it } from "vitest";
import { formatMarker } from "../../../../core/lib/index.ts";
import { testRuntime, testScope } from "../../../../tests/support.ts";
import { retrieve } from "./retrieve.ts";
import { searchLines } from "./search.ts";

async function archived(text, facts = {}) {
  const cx = testRuntime();
  const scope = testScope(cx, "agent:main:a", facts);
  const hash = await cx.archive.put(scope, { text, label: "exec: make" });
  return { cx, scope, hash, ask: (args) => retrieve(cx, scope, args) };
}

it.each([1, 7, 5000])("gives the whole original in pages of %i, and never half a character", async (limit) => {
  const text = "a😀\r\n北京 ".repeat(8);
  const { hash, ask } = await archived(text);
  const pages = [];
  for (let offset = 0; offset !== undefined; ) {
    const { details } = await ask({ hash, offset, limit });
    pages.push(details.content);
    offset = details.nextOffset;
  }
  expect(pages.join("")).toBe(text);
  expect(pages.every((page) => page.isWellFormed())).toBe(true);
});

it("keeps a page of Chinese within what the host lets through", async () => {
  const { hash, ask } = await archived("北京".repeat(20_000), { windowTokens: 32_000 });
  expect((await ask({ hash })).details.content).toHaveLength(2000);
});

it("redacts before it pages or searches, also a secret split by colour codes", async () => {
  const { hash, ask } = await archived("start\nPASSWORD=\x1b[1mhunter22\x1b[0m\nend");
  expect((await ask({ hash, offset: 16 })).text).not.toContain("unter22");
  expect((await ask({ query: "hunter22" })).details.matches).toBe(0);
});

it("takes a whole marker for a hash, and charges the answer to the savings", async () => {
  const { cx, hash, ask } = await archived("some text");
  expect((await ask({ hash: formatMarker(hash, 3) })).text).toBe("some text");
  expect(cx.usage.savings().retrieval).toBeLessThan(0);
});

it("searches all that this session archived, and nothing of another's", async () => {
  const { cx, hash, ask } = await archived("one\nthe disk is full\nthree");
  const other = await cx.archive.put(testScope(cx, "agent:main:b"), { text: "the disk is theirs", label: "x" });
  expect((await ask({ query: "disk" })).details.content).toBe(
    `${hash} (exec: make)\nline 2, offset 4: the disk is full`,
  );
  await expect(ask({ hash: other })).rejects.toThrow("Nothing is archived");
});

it("pages through matches, and explains a wrong request", async () => {
  const { hash, ask } = await archived("hit\n".repeat(30));
  expect((await ask({ hash, query: "hit" })).details).toMatchObject({ matches: 30, nextOffset: 20 });
  await expect(ask({ hash, query: "hit", offset: 30 })).rejects.toThrow("past the end");
  await expect(ask({ hash, offset: 999 })).rejects.toThrow("past the end");
  await expect(ask({ hash: "nope" })).rejects.toThrow("is not a hash");
  await expect(ask({})).rejects.toThrow("Give a hash");
});

it.each([
  ["a.*b", "axxb\na.*b", [2]],
  ["why 10.0.3.7", "from 10.0.3.9\nfrom 10.0.3.7", [2]],
  ["北京的天气", "上海下雨\n北京晴", [2]],
])("finds %s", (query, text, lines) => {
  expect(searchLines(text, query).map(({ line }) => line)).toEqual(lines);
});

it("shows the stretch around a match in one huge line", () => {
  const [hit] = searchLines(`${"x".repeat(9000)}needle${"y".repeat(9000)}`, "needle");
  expect(hit.text).toMatch(/^…x+needley+…$/);
});

it.each([
  [200_000, "a", 60_000],
  [128_000, "a", 30_000],
  [64_000, "a", 12_000],
  [16_000, "a", 4000],
  [200_000, "北", 15_000],
  [64_000, "北", 3000],
])("fills a page for a window of %i, of %s, with %i characters at most", async (windowTokens, letter, chars) => {
  const { hash, ask } = await archived(letter.repeat(70_000), { windowTokens });
  expect((await ask({ hash, limit: 70_000 })).details.nextOffset).toBe(chars);
});
