import type { LlmDiagnostics, ShownNode } from "../src/shapes.ts";
import { button, type Child, html, redraw } from "./dom.ts";
import { chipsOf, dotted, facts, nameOf } from "./labels.ts";
import { paged } from "./pager.ts";
import { count, dollars, duration, moment, say } from "./words.ts";

interface Panel {
  node: ShownNode;
  /** Of a call. */
  result?: ShownNode;
  fold?: "fold" | "unfold";
  sought: string;
  onFold(): void;
  onClose(): void;
  onTurn(): void;
}

const section = (title: string, ...children: Child[]): HTMLElement =>
  html("section", {}, html("h3", {}, title), children);
const notice = (word: string): HTMLElement => html("p", { class: "quiet caveat" }, say(word));

function modelCall({ tokenUsage, stopReason, latencyMs, costUsd, rawInputLength, model }: LlmDiagnostics): Child {
  const tokens = Object.fromEntries(Object.entries(tokenUsage ?? {}).map(([key, value]) => [key, count(value)]));
  const rest = { cost: dollars(costUsd), rawInput: count(rawInputLength), model };
  return section(say("modelCall"), facts({ stopReason, latency: duration(latencyMs), ...tokens, ...rest }));
}

function verdict({ risk, outcome, status }: ShownNode): Child {
  if (!risk) return undefined;
  const wasToStop = risk.action === "block" || risk.action === "confirm";
  const happened = outcome ?? (wasToStop && status === "completed" ? "ran" : risk.action);
  const list =
    risk.reasons.length > 0 &&
    html(
      "ul",
      {},
      risk.reasons.map((reason) => html("li", {}, reason)),
    );
  return section(say("guard"), facts({ verdict: say(happened), score: count(risk.score) }), list);
}

/** Rounded down, so that text that was kept never reads as all gone. */
function shareCut(kept: number, original: number): string {
  const share = Math.floor(1000 - (1000 * kept) / original) / 10;
  return share > 0 ? ` −${share < 99 ? Math.floor(share) : share}%` : "";
}

function textsOf(node: ShownNode, title: string, { sought, onTurn }: Panel): Child {
  const { id, content, compression, brief, hasMore } = node;
  const text = (part: string, whole: string): Child => paged(`${id} ${part}`, whole, sought, onTurn);
  if (node.withheld) return notice("withheld");
  const isPartial = brief || hasMore;
  if (!compression) return content && section(say(title), isPartial && notice("partial"), text("content", content));
  const { original, originalChars, keptChars } = compression;
  const side = (name: string, chars: number, whole: string): Child =>
    html(
      "div",
      { class: name },
      html("h4", {}, `${say(name)} · ${count(chars)} ${say("characters")}`),
      !isPartial && whole.length < chars && whole.endsWith("…") && notice("onlyStart"),
      text(name, whole),
    );
  return section(
    dotted(say(title), `${say("compression")}${shareCut(keptChars, originalChars)}`),
    isPartial && notice("partial"),
    html("div", { class: "sides" }, side("kept", keptChars, content), side("original", originalChars, original)),
  );
}

export function showDetails(element: HTMLElement, panel: Panel): void {
  const { node, result, fold, onFold, onClose } = panel;
  const { created, started = created, completed = started } = node.timestamps;
  const when = dotted(
    say(node.kind ?? node.nodeType),
    node.id,
    moment(created),
    completed > started && duration(completed - started),
  );
  element.classList.toggle("wide", Boolean((result ?? node).compression));
  redraw(
    element,
    html(
      "header",
      {},
      chipsOf(node),
      html("span", { class: "spacer" }),
      fold && button("fold", onFold, say(fold)),
      button("close", onClose, "×", { "aria-label": say("close") }),
    ),
    html("h2", {}, nameOf(node)),
    html("p", { class: "quiet" }, when),
    node.bugDetails && html("p", { class: "problem" }, node.bugDetails),
    (node.content !== node.name || node.compression) &&
      textsOf(node, node.nodeType === "action" ? "arguments" : "content", panel),
    result && textsOf(result, "observation", panel),
    node.notes && section(say("notes"), html("pre", { tabindex: 0 }, node.notes)),
    verdict(node),
    node.llmDiagnostics && modelCall(node.llmDiagnostics),
  );
}
