import type { Amount, Lane, Overview } from "../src/shapes.ts";
import { type Child, html, svg } from "./dom.ts";
import { dotted } from "./labels.ts";
import { count, dayOf, dollars, say } from "./words.ts";

const LANES: Lane[] = ["foreground", "heartbeat", "cron"];
const HEIGHT = 100;
const SLOT = 10;

/** A bar for each day, stacked by origin, under the line of the daily budget. In tokens when no model has a price. */
export function spendChart({ days, budgets, timeZone }: Overview): Child {
  const inDollars = days.some(({ lanes }) => lanes.some(({ costUsd }) => costUsd > 0));
  const sum = (amounts: Amount[]): number =>
    amounts.reduce((all, each) => all + (inDollars ? each.costUsd : each.tokens), 0);
  const show = (value: number): string => (inDollars ? `${dollars(value)}` : `${count(value)} ${say("tokenUnit")}`);
  const limit = budgets?.find(({ name }) => name === (inDollars ? "dailyUsd" : "dailyTokens"))?.limit;
  const highest = Math.max(...days.map(({ lanes }) => sum(lanes)));
  const scale = HEIGHT / (1.08 * Math.max(highest, limit ?? 0) || 1);
  const bars = days.map(({ start, lanes }, i) => {
    let y = HEIGHT;
    return LANES.map((lane) => {
      const value = sum(lanes.filter((each) => each.lane === lane));
      y -= value * scale;
      const box = { class: lane, x: i * SLOT + 1, y, width: SLOT - 2, height: value * scale };
      return value > 0 && svg("rect", box, svg("title", {}, dotted(dayOf(start, timeZone), say(lane), show(value))));
    });
  });
  const width = days.length * SLOT;
  const line = limit !== undefined && svg("path", { class: "limit", d: `M0 ${HEIGHT - limit * scale}H${width}` });
  const key = (name: string, value: number): Child =>
    html("span", {}, html("i", { class: name }), `${say(name)} ${show(value)}`);
  const all = days.flatMap(({ lanes }) => lanes);
  const frame = { class: "chart days", viewBox: `0 0 ${width} ${HEIGHT}`, preserveAspectRatio: "none" };
  return [
    svg("svg", { ...frame, role: "img", "aria-label": say("byDay") }, bars, line),
    html(
      "div",
      { class: "axis quiet" },
      [dayOf(days[0]?.start ?? 0, timeZone), `${say("highest")} ${show(highest)}`, say("today")].map((text) =>
        html("span", {}, text),
      ),
    ),
    html(
      "div",
      { class: "key" },
      LANES.map((lane) => key(lane, sum(all.filter((each) => each.lane === lane)))),
      limit !== undefined && key("limit", limit),
    ),
  ];
}
