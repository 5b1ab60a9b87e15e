import * as fc from "fast-check";
import { expect, it } from "vitest";
import { DAY_MS } from "../../../../core/lib/index.ts";
import { periodIn } from "./dates.ts";

const now = Date.UTC(2026, 2, 10);

it("reads any day, however it is written, and takes it out of the question", async () => {
  const holds = (days, spelling) => {
    const from = days * DAY_MS;
    const date = new Date(from);
    const [year, day] = [date.getUTCFullYear(), date.getUTCDate()];
    const month = date.toLocaleString("en", { month: "long", timeZone: "UTC" });
    const written = [
      date.toISOString().slice(0, 10),
      `${month} ${day}, ${year}`,
      `${day} ${month.slice(0, 3)} ${year}`,
      `${year}年${date.getUTCMonth() + 1}月${day}日`,
    ][spelling];
    expect(periodIn(`What broke on ${written}?`, now, now)).toEqual({
      period: { from, to: from + DAY_MS },
      rest: "What broke on  ?",
    });
  };
  await fc.assert(fc.property(fc.nat(40_000), fc.nat(3), holds), { seed: 7 });
});

it.each([
  ["What did I buy in May?", "2025-05-01"],
  ["Where was I in 2019?", "2019-01-01"],
  ["What failed yesterday?", "2026-03-08"],
  ["May I march on?", undefined],
])("starts the period of %j on %s", (question, day) => {
  expect(periodIn(question, now, now).period?.from).toBe(day && Date.parse(day));
});
