// What the timeline tells of one request, and what it folds away.
import type { ShownNode } from "../src/shapes.ts";

const MIN_FOLDED = 3;
const MAX_DEPTH = 5;

/** One node, or a quiet stretch of them. */
export interface Line {
  nodes: [ShownNode, ...ShownNode[]];
  depth: number;
}

export type Children = Map<string | null, ShownNode[]>;

const isQuiet = ({ nodeType, status, outcome }: ShownNode): boolean =>
  status === "completed" && !outcome && (nodeType === "action" || nodeType === "thought");

/** In the order of the work: a step stands where it began, not where it was planned. */
function inTurn(nodes: ShownNode[], children: Children): ShownNode[] {
  let last = 0;
  const placed = nodes.map((node) => {
    if (node.nodeType !== "sub-goal") return { node, at: node.order };
    const began = children.get(node.id)?.[0]?.order;
    last = began ?? Math.max(last, node.order);
    return { node, at: last };
  });
  return placed.sort((a, b) => a.at - b.at).map(({ node }) => node);
}

export function storyOf(root: ShownNode, children: Children): Line[] {
  const lines: Line[] = [];
  const below = (parent: ShownNode, depth: number): { node: ShownNode; depth: number }[] =>
    inTurn(children.get(parent.id) ?? [], children)
      // A result is read with its call.
      .filter(({ nodeType }) => nodeType !== "observation" || parent.nodeType !== "action")
      .map((node) => ({ node, depth: Math.min(depth, MAX_DEPTH) }))
      .reverse();
  const waiting = below(root, 0);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, depth } = next;
    const last = lines.at(-1);
    if (last?.depth === depth && isQuiet(last.nodes[0]) && isQuiet(node)) last.nodes.push(node);
    else lines.push({ nodes: [node], depth });
    waiting.push(...below(node, depth + Number(node.nodeType === "sub-goal")));
  }
  return lines.flatMap((line): Line[] =>
    line.nodes.length < MIN_FOLDED ? line.nodes.map((node) => ({ nodes: [node], depth: line.depth })) : [line],
  );
}
