import { html, redraw, STATUS_MARKS } from "./dom.js";
import { nameOf } from "./node-shape.js";
import { count, dollars, duration, moment, say } from "./words.js";

const section = (title, ...children) => html("section", {}, html("h3", {}, title), children);
const text = (content) => html("pre", { tabindex: 0 }, content);

export const statusChip = (status) =>
  html("span", { class: `chip ${status}` }, `${STATUS_MARKS[status]} ${say(status)}`);

/** Leaves out what has no value. */
export function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value !== undefined);
  return html(
    "dl",
    {},
    known.map(([key, value]) => html("div", {}, html("dt", {}, say(key)), html("dd", {}, value))),
  );
}

function modelCall({ tokenUsage = {}, stopReason, latencyMs, costUsd, rawInputLength, model }) {
  const tokens = Object.fromEntries(Object.entries(tokenUsage).map(([key, value]) => [key, count(value)]));
  const rest = { cost: dollars(costUsd), rawInput: count(rawInputLength), model };
  return section(say("modelCall"), facts({ stopReason, latency: duration(latencyMs), ...tokens, ...rest }));
}

function verdict({ action, score, reasons }) {
  const list =
    reasons.length > 0 &&
    html(
      "ul",
      {},
      reasons.map((reason) => html("li", {}, reason)),
    );
  return section(say("guard"), facts({ verdict: say(action), score: count(score) }), list);
}

function comparison({ content, compression: { original, originalChars, keptChars } }) {
  const side = (title, chars, body) =>
    html("div", {}, html("h4", {}, `${say(title)} · ${count(chars)} ${say("characters")}`), text(body));
  const sides = html(
    "div",
    { class: "sides" },
    side("kept", keptChars, content),
    side("original", originalChars, original),
  );
  return section(`${say("compression")} −${Math.round(100 - (100 * keptChars) / (originalChars || 1))}%`, sides);
}

export function showDetails(element, node, { fold, onFold, onClose }) {
  const { created, started, completed } = node.timestamps;
  const when = [say(node.nodeType), node.id, moment(created), completed > started && duration(completed - started)];
  element.classList.toggle("wide", Boolean(node.compression));
  redraw(
    element,
    html(
      "header",
      {},
      statusChip(node.status),
      html("span", { class: "spacer" }),
      fold && html("button", { type: "button", "data-key": "fold", onclick: onFold }, say(fold)),
      html("button", { type: "button", "data-key": "close", "aria-label": say("close"), onclick: onClose }, "×"),
    ),
    html("h2", {}, nameOf(node)),
    html("p", { class: "quiet" }, when.filter(Boolean).join(" · ")),
    node.bugDetails && html("p", { class: "problem" }, node.bugDetails),
    node.withheld && html("p", { class: "quiet" }, say("withheld")),
    node.compression
      ? comparison(node)
      : node.content && node.content !== node.name && section(say("content"), text(node.content)),
    node.notes && section(say("notes"), text(node.notes)),
    node.risk && verdict(node.risk),
    node.llmDiagnostics && modelCall(node.llmDiagnostics),
  );
}
