import type { ShownNode } from "../src/shapes.ts";
import { type Child, html, STATUS_MARKS } from "./dom.ts";
import { chipsOf, dotted, nameOf, outcomeChip } from "./labels.ts";
import type { Model, View } from "./model.ts";
import { type Children, type Line, storyOf } from "./story.ts";
import { amount, counted, duration, moment, say } from "./words.ts";

const NEAR_END_PX = 80;
const NAMED_TOOLS = 3;

const rowOf = ({ id }: ShownNode, classes: string, ...children: Child[]): HTMLElement =>
  html("div", { class: `line ${classes}`, id: `line-${id}`, "data-id": id, role: "treeitem" }, children);

function reasonOf({ bugDetails, outcome, risk }: ShownNode): string | undefined {
  return outcome && risk?.reasons.length ? risk.reasons.join("; ") : bugDetails;
}

function lineOf(node: ShownNode, depth: number): HTMLElement {
  const { nodeType, kind, status, outcome, content, withheld } = node;
  const mark = kind === "edit" ? "±" : kind === "wake" ? "↻" : nodeType === "thought" ? "…" : STATUS_MARKS[status];
  const text = (nodeType === "conclusion" && !withheld && content) || nameOf(node);
  const reason = reasonOf(node);
  return rowOf(
    node,
    `${kind ?? ""} ${nodeType} ${status} depth-${depth}`,
    html("span", { class: "mark", role: "img", "aria-label": say(status) }, mark),
    html("div", { class: "text" }, html("p", {}, text), reason && html("p", { class: "reason" }, reason)),
    outcome && outcomeChip(outcome),
  );
}

function foldOf({ nodes, depth }: Line, isOpen: boolean): HTMLElement {
  const calls = nodes.filter(({ nodeType, kind }) => nodeType === "action" && !kind);
  const tools = [...Map.groupBy(calls, ({ name }) => name.split(" ")[0])].sort((a, b) => b[1].length - a[1].length);
  const named = tools.slice(0, NAMED_TOOLS).map(([tool, own]) => `${tool} ×${own.length}`);
  const what = calls.length > 0 ? counted(calls.length, "call") : counted(nodes.length, "thought");
  const { id } = nodes[0];
  return html(
    "div",
    {
      class: `line stretch depth-${depth}`,
      id: `stretch-${id}`,
      "data-id": id,
      role: "treeitem",
      "aria-expanded": isOpen,
    },
    html("span", { class: "mark" }, isOpen ? "▾" : "▸"),
    html("p", { class: "text" }, dotted(what, ...named)),
  );
}

function headOf(root: ShownNode, told: ShownNode[]): HTMLElement {
  const all = [root, ...told];
  const sum = (key: "tokens" | "costUsd"): number => all.reduce((total, { spent }) => total + (spent?.[key] ?? 0), 0);
  const end = all.reduce((latest, { timestamps }) => Math.max(latest, timestamps.completed ?? 0), 0);
  const failures = told.filter(({ status }) => status === "bug").length;
  const { created } = root.timestamps;
  const about = dotted(
    moment(created),
    end > created && duration(end - created),
    amount({ tokens: sum("tokens"), costUsd: sum("costUsd") }),
    failures > 0 && counted(failures, "failure"),
  );
  return rowOf(
    root,
    `request ${root.status}`,
    html(
      "div",
      { class: "text" },
      html("h2", {}, nameOf(root)),
      html("p", { class: "quiet" }, about),
      root.bugDetails && html("p", { class: "reason" }, root.bugDetails),
    ),
    chipsOf(root),
  );
}

interface Chapter {
  /** What it was drawn from. A node that changes is a new object. */
  nodes: ShownNode[];
  element: HTMLElement;
}

/** Tells a conversation request by request. */
export class Timeline implements View {
  readonly element: HTMLElement;
  readonly #model: Model;
  /** By the first node of each. */
  readonly #unfolded = new Set<string>();
  /** For each node in a quiet stretch, the stretch's first node. */
  #stretches = new Map<string, string>();
  #chapters = new Map<string, Chapter>();
  #following = true;
  #stale = true;
  #frame?: number;

  constructor(element: HTMLElement, model: Model, onOpen: (id: string) => void) {
    this.element = element;
    this.#model = model;
    element.addEventListener("click", ({ target }) => {
      const line = (target as Element).closest(".line");
      const id = line?.getAttribute("data-id");
      if (id && line?.matches(".stretch")) this.toggleFold(id);
      else if (id) onOpen(id);
    });
    element.addEventListener("scroll", () => {
      this.#following = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
    });
  }

  start(): void {
    this.#unfolded.clear();
    this.#following = true;
    this.repaint();
  }

  repaint(): void {
    this.#chapters.clear();
    this.element.replaceChildren();
    this.changed();
  }

  changed(): void {
    this.#stale = true;
    this.draw();
  }

  draw(): void {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.#render();
    });
  }

  toggleFold(id: string): void {
    const first = this.#stretches.get(this.#shownId(id));
    if (!first) return;
    if (!this.#unfolded.delete(first)) this.#unfolded.add(first);
    this.#chapters.delete(this.#model.ancestors(first).at(-1)?.id ?? "");
    this.#following = false;
    this.#stale = true;
    this.#render();
  }

  reveal(id: string): void {
    this.#following = false;
    this.#render();
    const first = this.#stretches.get(this.#shownId(id));
    if (first && !this.#unfolded.has(first)) this.toggleFold(first);
    this.#lineOf(id)?.scrollIntoView({ block: "nearest" });
  }

  neighbour(key: string): string | undefined {
    this.#render();
    const at = this.#lineOf(this.#model.cursorId);
    const acrossRequests = key === "ArrowLeft" || key === "ArrowRight";
    const lines = [...this.element.querySelectorAll('.line:not([aria-expanded="true"])')].filter(
      (line) => !acrossRequests || line === at || line.matches(".request"),
    );
    const step = key === "ArrowUp" || key === "ArrowLeft" ? -1 : 1;
    const next = key === "Home" ? lines[0] : key === "End" || !at ? lines.at(-1) : lines[lines.indexOf(at) + step];
    return next?.getAttribute("data-id") ?? undefined;
  }

  #shownId(id: string): string {
    const node = this.#model.nodes.get(id);
    return node ? this.#model.callOf(node).id : id;
  }

  /** Its own line, or that of the stretch that it is folded into. */
  #lineOf(id: string): HTMLElement | null {
    const shown = this.#shownId(id);
    return document.getElementById(`line-${shown}`) ?? document.getElementById(`stretch-${this.#stretches.get(shown)}`);
  }

  #chapterOf(root: ShownNode, children: Children): Chapter {
    const lines = storyOf(root, children);
    const told = lines.flatMap((line) => line.nodes);
    for (const { nodes } of lines)
      if (nodes.length > 1) for (const { id } of nodes) this.#stretches.set(id, nodes[0].id);
    const nodes = [root, ...told];
    const old = this.#chapters.get(root.id);
    if (old?.nodes.length === nodes.length && old.nodes.every((node, i) => node === nodes[i])) return old;
    const rows = lines.map((line) => {
      const isOpen = line.nodes.length === 1 || this.#unfolded.has(line.nodes[0].id);
      return [
        line.nodes.length > 1 && foldOf(line, isOpen),
        isOpen && line.nodes.map((node) => lineOf(node, line.depth)),
      ];
    });
    return { nodes, element: html("article", { class: "chapter", role: "group" }, headOf(root, told), rows) };
  }

  #rebuild(): void {
    const { nodes } = this.#model;
    const children = Map.groupBy(this.#model.ordered(), ({ parentId }) =>
      nodes.has(parentId ?? "") ? parentId : null,
    );
    this.#stretches = new Map();
    this.#chapters = new Map((children.get(null) ?? []).map((root) => [root.id, this.#chapterOf(root, children)]));
    const wanted = new Set<Element>(Array.from(this.#chapters.values(), ({ element }) => element));
    // Chapters that stay are not touched, so that the reader keeps their place and selection.
    for (const child of [...this.element.children]) if (!wanted.has(child)) child.remove();
    for (const [i, chapter] of [...wanted].entries())
      if (this.element.children[i] !== chapter) this.element.insertBefore(chapter, this.element.children[i] ?? null);
    if (this.#following) this.element.scrollTop = this.element.scrollHeight;
  }

  #render(): void {
    if (this.element.hidden) return;
    if (this.#stale) this.#rebuild();
    this.#stale = false;
    for (const line of this.element.querySelectorAll(".match, [aria-selected]")) {
      line.classList.remove("match");
      line.removeAttribute("aria-selected");
    }
    for (const id of this.#model.matches) this.#lineOf(id)?.classList.add("match");
    const cursor = this.#lineOf(this.#model.cursorId);
    cursor?.setAttribute("aria-selected", "true");
    this.element.setAttribute("aria-activedescendant", cursor?.id ?? "");
  }
}
