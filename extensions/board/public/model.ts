import type { ShownNode } from "../src/shapes.ts";

/** The conversation on show, which the graph, the timeline and the panel share. */
export class Model {
  id = "";
  readonly nodes = new Map<string, ShownNode>();
  matches = new Set<string>();
  /** The node that the keyboard and the panel are on. */
  cursorId = "";

  ordered(): ShownNode[] {
    return [...this.nodes.values()].sort((a, b) => a.order - b.order);
  }

  /** Nearest first. */
  ancestors(id: string): ShownNode[] {
    const parent = (each?: ShownNode): ShownNode | undefined => this.nodes.get(each?.parentId ?? "");
    const path: ShownNode[] = [];
    for (let node = parent(this.nodes.get(id)); node && !path.includes(node); node = parent(node)) path.push(node);
    return path;
  }

  /** The call behind a result; any other node stands for itself. */
  callOf(node: ShownNode): ShownNode {
    const parent = this.nodes.get(node.parentId ?? "");
    return node.nodeType === "observation" && parent?.nodeType === "action" ? parent : node;
  }

  resultOf({ id, nodeType }: ShownNode): ShownNode | undefined {
    if (nodeType !== "action") return undefined;
    return [...this.nodes.values()].find((each) => each.parentId === id && each.nodeType === "observation");
  }

  /** Each failure once: a result fails with its call. */
  failures(): ShownNode[] {
    return this.ordered().filter((node) => node.status === "bug" && this.callOf(node) === node);
  }
}

/** A way to show the model. */
export interface View {
  element: HTMLElement;
  /** Goes to the newest work, and follows it. */
  start(): void;
  /** Nodes came, went or changed. */
  changed(): void;
  /** Only the cursor or the matches did. */
  draw(): void;
  repaint(): void;
  /** Unfolds and moves as far as it takes to see a node. */
  reveal(id: string): void;
  /** The node that an arrow, Home or End leads to from the cursor. */
  neighbour(key: string): string | undefined;
  toggleFold(id: string): void;
}
