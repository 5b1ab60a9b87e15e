import * as fc from "fast-check";
import { expect, it } from "vitest";
import { DAY_MS } from "../../../../core/lib/index.ts";
import { periodIn } from "./dates.ts";

const now = new Date(2026, 2, 10, 12).getTime();

it("reads any day, however it is written, and takes it out of the question", async () => {
  const holds = (days, spelling) => {
    const date = new Date(days * DAY_MS);
    const [year, day] = [date.getUTCFullYear(), date.getUTCDate()];
    const month = date.toLocaleString("en", { month: "long", timeZone: "UTC" });
    const written = [
      date.toISOString().slice(0, 10),
      `${month} ${day}, ${year}`,
      `${day} ${month.slice(0, 3)} ${year}`,
      `${year}年${date.getUTCMonth() + 1}月${day}日`,
    ][spelling];
    const { period, rest } = periodIn(`What broke ${written}?`, now, now);
    expect(period.from).toBe(new Date(year, date.getUTCMonth(), day).getTime());
    expect([Math.round((period.to - period.from) / DAY_MS), rest]).toEqual([
      1,
      expect.stringMatching(/^What broke *\?$/),
    ]);
  };
  await fc.assert(fc.property(fc.nat(25_000), fc.nat(3), holds), { seed: 7 });
});

it.each([
  ["What did I buy in May?", "2025-05-01"],
  ["Where was I in 2019?", "2019-01-01"],
  ["What failed yesterday?", "2026-03-09"],
  ["What broke three days ago?", "2026-03-07"],
  ["Who called on Friday?", "2026-03-06"],
  ["What did we ship last month?", "2026-02-01"],
  ["Was war am 14.09.2025?", "2025-09-14"],
  ["Что было вчера?", "2026-03-09"],
  ["上周去了哪里", "2026-02-28"],
  ["上周五去了哪里", "2026-03-06"],
  ["两个月前买了什么", "2025-12-26"],
  ["9月14日买了什么", "2025-09-14"],
  ["Who sat there at 9?", undefined],
  ["May I march on?", undefined],
])("starts the period of %j on %s", (question, day) => {
  expect(periodIn(question, now, now).period?.from).toBe(day && Date.parse(`${day}T00:00`));
});
