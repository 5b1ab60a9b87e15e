import type { Budget, Link, Overview, Pressure, Share, Stop, TeamTask } from "../src/shapes.ts";
import { linkTo } from "./api.ts";
import { type Child, html, redraw, svg } from "./dom.ts";
import { dotted, facts, outcomeChip } from "./labels.ts";
import { spendChart } from "./spend-chart.ts";
import { amount, count, dollars, duration, language, moment, say } from "./words.ts";

const card = (title: string, ...children: Child[]): Child =>
  html("section", { class: `card ${title}` }, html("h2", { class: "heading" }, say(title)), children);
const figure = (text?: string): Child => html("p", { class: "figure" }, text);
const row = (...cells: Child[]): Child => html("div", { class: "row" }, cells);
const grow = (...children: Child[]): Child => html("span", { class: "grow" }, children);
const quiet = (text: string): Child => html("span", { class: "quiet" }, text);
const below = (...children: Child[]): Child => html("p", { class: "quiet below" }, children);
const link = ({ id, title }: Link, key: string, nodeId?: string): Child =>
  id ? html("a", { href: linkTo(id, nodeId), "data-key": `${key} ${id}` }, title) : dotted(title, say("unrecorded"));

function listCard<T>(title: string, items: T[] | null, draw: (item: T) => Child): Child {
  return card(title, items?.length ? items.map(draw) : html("p", { class: "quiet" }, say(items ? "none" : "off")));
}

function budget({ agentId, conversation, name, unit, used, limit }: Budget): Child {
  const show = unit === "usd" ? dollars : count;
  const lane = /^(?:heartbeat|cron)/.exec(name)?.[0];
  const period = /daily/i.test(name) ? say("today") : /monthly/i.test(name) && say("month");
  const label = conversation ? link(conversation, name) : dotted(period, lane && say(lane), agentId);
  const spent = `${used >= limit ? "! " : ""}${show(used)} / ${show(limit)}${unit === "usd" ? "" : ` ${say("tokenUnit")}`}`;
  return [row(grow(label), quiet(spent)), html("progress", { max: limit, value: used, title: name })];
}

function share(each: Share): Child {
  const saved = Math.round(each.savedTokens);
  const saving =
    saved !== 0 && below(`${say(saved > 0 ? "saved" : "added")} ${count(Math.abs(saved))} ${say("tokenUnit")}`);
  return [row(grow(link(each, "share")), amount(each)), saving];
}

function pressure({ readings, ...conversation }: Pressure): Child {
  const [first, last] = [readings[0], readings.at(-1)];
  if (!first || !last) return undefined;
  const shareOf = ({ usedTokens, budgetTokens }: typeof first): number => Math.min(1, usedTokens / budgetTokens || 0);
  const points = readings.map(
    (each) => `${(300 * (each.at - first.at)) / (last.at - first.at || 1)} ${50 - 48 * shareOf(each)}`,
  );
  const line = `M${points.join("L")}H300`;
  const now = `${Math.round(100 * shareOf(last))}%`;
  const chart = { class: "chart", viewBox: "0 0 300 50", preserveAspectRatio: "none", role: "img", "aria-label": now };
  return [
    row(grow(link(conversation, "pressure")), quiet(`${moment(first.at)} – ${moment(last.at)}`), now),
    svg("svg", chart, svg("path", { class: "area", d: `${line}V50H0z` }), svg("path", { class: "curve", d: line })),
  ];
}

function stop({ at, tool, decision, summary = "", reasons = [], conversation, nodeId }: Stop): Child {
  return html(
    "div",
    { class: "stop" },
    row(outcomeChip(decision), html("code", { class: "grow" }, `${tool} ${summary}`), quiet(moment(at))),
    below(reasons.join("; ")),
    conversation && below(link(conversation, `stop ${at}`, nodeId)),
  );
}

function task({ name, agentId, state, words, workedMs, tokens = 0, costUsd = 0, firstLine, percent }: TeamTask): Child {
  return [
    row(grow(name), html("span", { class: `chip ${state === "failed" ? "bug" : ""}` }, words[language])),
    below(dotted(agentId, workedMs > 0 && duration(workedMs), amount({ tokens, costUsd }))),
    firstLine && below(firstLine),
    percent !== undefined && state === "running" && html("progress", { max: 100, value: percent, "aria-label": name }),
  ];
}

export function showOverview(element: HTMLElement, overview: Overview): void {
  const { savings, spend, budgets, conversations, jobs, guard, team } = overview;
  const causes = Object.entries(savings?.byCause ?? {}).map(([cause, tokens]) => [
    cause === "prompt" ? "ownPrompt" : cause,
    count(tokens),
  ]);
  const { day, month } = spend;
  const more = {
    tokens: count(day.tokens),
    month: dollars(month.costUsd),
    unpriced: count(day.unpricedCalls || undefined),
  };
  redraw(
    element,
    card("spend", figure(dollars(day.costUsd)), facts(more)),
    card("savings", figure(count(savings?.netTokens)), facts(Object.fromEntries(causes))),
    listCard("budgets", budgets, budget),
    card("byDay", spendChart(overview)),
    listCard("stops", guard, stop),
    listCard("byConversation", conversations, share),
    listCard("byJob", jobs, share),
    listCard("team", team, task),
    listCard("pressure", overview.pressure, pressure),
  );
}
