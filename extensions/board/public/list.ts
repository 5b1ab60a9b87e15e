import type { Summary } from "../src/shapes.ts";
import { linkTo } from "./api.ts";
import { type Child, html, redraw } from "./dom.ts";
import { dotted, statusChip } from "./labels.ts";
import { counted, dollars, moment, say } from "./words.ts";

export interface Listing {
  owner: boolean;
  conversations: Summary[];
}

export function showList(element: HTMLElement, listing: Listing | undefined, currentId?: string): void {
  const link = (id?: string, ...children: Child[]): Child =>
    html(
      "a",
      { href: linkTo(id), "data-key": `to ${id}`, "aria-current": id === currentId ? "page" : undefined },
      children,
    );
  const item = ({ id, title, agentId, channel, updatedAt, costUsd, running, bugs, published }: Summary): Child =>
    link(
      id,
      html("strong", {}, title),
      html("small", {}, dotted(agentId, channel)),
      html("small", {}, dotted(moment(updatedAt), dollars(costUsd))),
      running > 0 && statusChip("in-progress"),
      bugs > 0 && html("span", { class: "chip bug" }, `! ${counted(bugs, "failure")}`),
      published && html("span", { class: "chip" }, say("published")),
    );
  redraw(
    element,
    listing?.owner && link(undefined, html("strong", {}, say("overview"))),
    html("h2", { class: "heading" }, say("conversations")),
    listing?.conversations.map(item),
  );
}
