// How a node is named and marked, the same in every view.
import type { Outcome, ShownNode, Status } from "../src/shapes.ts";
import { type Child, html, STATUS_MARKS } from "./dom.ts";
import { say } from "./words.ts";

export const nameOf = ({ withheld, kind, nodeType, name }: ShownNode): string =>
  kind === "wake" || withheld ? say(kind ?? nodeType) : name;

export const statusChip = (status: Status, word: string = status): HTMLElement =>
  html("span", { class: `chip ${status}` }, `${STATUS_MARKS[status]} ${say(word)}`);

export const outcomeChip = (outcome: Outcome): HTMLElement =>
  html(
    "span",
    { class: `chip ${outcome === "blocked" || outcome === "denied" ? "bug" : "in-progress"}` },
    say(outcome),
  );

/** A call that never ran did not fail, so what the guard did stands in place of its status. */
export function chipsOf({ status, outcome, nodeType }: ShownNode): Child {
  const ran = !outcome || outcome === "approved" || outcome === "observed";
  const word = nodeType === "prompt" && status === "pending" ? "stepsOpen" : status;
  return [ran && statusChip(status, word), outcome && outcomeChip(outcome)];
}

/** Leaves out what has no value. */
export function facts(values: Record<string, string | undefined>): HTMLElement {
  const known = Object.entries(values).filter(([, value]) => value !== undefined);
  return html(
    "dl",
    {},
    known.map(([key, value]) => html("div", {}, html("dt", {}, say(key)), html("dd", {}, value))),
  );
}

export const dotted = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");
