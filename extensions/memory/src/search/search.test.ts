import { expect, it } from "vitest";
import { testRuntime } from "../../../../tests/support.ts";
import { memory } from "../../descriptor.ts";
import { caller } from "../testing.ts";

async function searcher(texts) {
  const call = caller(testRuntime([memory]));
  const day = (i) => new Date(Date.UTC(2025, 0, 1 + i)).toISOString();
  await call("observe", { items: texts.map((text, i) => ({ entity: "log", text, at: day(i) })) });
  return async (query) => (await call("memory_search", { query })).results[0]?.text;
}

it("finds other forms and spellings of a word, and tells signs and names apart", async () => {
  const cases = [
    ["Grossmann", "Frau Großmann ruft an"],
    ["Mueller", "Herr Müller kommt"],
    ["Wroclaw", "Targi: Wrocław"],
    ["Kraków", "Mieszkam w Krakowie"],
    ["Kindern", "Das Kind schläft"],
    ["Steuer", "Die Steuererklärung fehlt"],
    ["книга", "Мы говорили о книгах"],
    ["مدرسة", "الولد بالمدرسة"],
    ["חיפה", "הוא עובד בחיפה"],
    ["C++", "Parser: C++"],
    ["C#", "Parser: C#"],
    ["parser in C", "Parser: C"],
    ["GMT+3", "Ops: GMT+3"],
    ["GMT-3", "Ops: GMT-3"],
    ["who runs IT", "Bo runs IT"],
    ["May", "May runs sales"],
    ["what is the current rent", "The rent went up to 900 after the renovation"],
  ];
  const best = await searcher(["The rent is 800", ...cases.map(([, text]) => text), "It runs well"]);
  for (const [query, text] of cases) expect([query, await best(query)]).toEqual([query, text]);
});

it("keeps the rare words at the end of a chatty question, and prefers a short answer to an essay", async () => {
  const filler = Array.from({ length: 60 }, (_, i) => `word${i}`);
  const essay = `kayak ${filler.join(" ").repeat(6)} shed`;
  const best = await searcher(["The kayak is in the shed", essay, ...filler.map((word) => `${word} noted`)]);
  expect(await best(`${filler.map((word) => `${word}x`).join(" ")}. Is the kayak in the shed?`)).toBe(
    "The kayak is in the shed",
  );
});
