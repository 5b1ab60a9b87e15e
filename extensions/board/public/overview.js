import { linkTo } from "./api.js";
import { html, redraw, svg } from "./dom.js";
import { facts } from "./sidebar.js";
import { count, dollars, moment, say } from "./words.js";

const card = (title, ...children) =>
  html("section", { class: `card ${title}` }, html("h2", { class: "heading" }, say(title)), children);
const figure = (text) => html("p", { class: "figure" }, text);
const row = (...cells) => html("div", { class: "row" }, cells);
const grow = (text) => html("span", { class: "grow" }, text);
const quiet = (text) => html("span", { class: "quiet" }, text);

function listCard(title, items, draw) {
  return card(title, items?.length ? items.map(draw) : html("p", { class: "quiet" }, say(items ? "none" : "off")));
}

function budget({ agentId, name, unit, used, limit }) {
  const show = unit === "usd" ? dollars : count;
  const amount = `${used >= limit ? "! " : ""}${show(used)} / ${show(limit)}`;
  return [
    row(grow(`${agentId} · ${name}`), quiet(amount)),
    html("progress", { max: limit, value: used, "aria-label": name }),
  ];
}

function pressure({ id, title, readings }) {
  const shareOf = ({ usedTokens, budgetTokens }) => Math.min(1, usedTokens / budgetTokens || 0);
  const [first, last] = [readings[0], readings.at(-1)];
  const points = readings.map(
    (each) => `${(300 * (each.at - first.at)) / (last.at - first.at || 1)} ${50 - 48 * shareOf(each)}`,
  );
  const line = `M${points.join("L")}H300`;
  const now = `${Math.round(100 * shareOf(last))}%`;
  const chart = { class: "chart", viewBox: "0 0 300 50", preserveAspectRatio: "none", role: "img", "aria-label": now };
  return [
    row(
      html("a", { class: "grow", href: linkTo(id), "data-key": id }, title),
      quiet(`${moment(first.at)} – ${moment(last.at)}`),
      now,
    ),
    svg("svg", chart, svg("path", { class: "area", d: `${line}V50H0z` }), svg("path", { class: "line", d: line })),
  ];
}

function decision({ at, tool, action, summary }) {
  const chip = html(
    "span",
    { class: `chip ${action === "block" ? "bug" : action === "confirm" ? "in-progress" : ""}` },
    say(action),
  );
  return row(chip, html("code", { class: "grow" }, `${tool} ${summary ?? ""}`), quiet(moment(at)));
}

function task({ agentId, title, state, percent, currentStep }) {
  const bar = percent !== undefined && html("progress", { max: 100, value: percent, "aria-label": title });
  return [row(html("span", { class: "chip" }, say(state)), grow(title), quiet(currentStep ?? agentId)), bar];
}

export function showOverview(element, { savings, spend, budgets, pressure: readings, guard, team }) {
  const causes = Object.entries(savings.byCause).map(([cause, tokens]) => [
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
    card("savings", figure(count(savings.netTokens)), facts(Object.fromEntries(causes))),
    card("spend", figure(dollars(day.costUsd)), facts(more)),
    listCard("budgets", budgets, budget),
    listCard("pressure", readings, pressure),
    listCard("decisions", guard, decision),
    listCard("team", team, task),
  );
}
