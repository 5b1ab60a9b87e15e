import { counted } from "../../../../core/lib/index.ts";
import { type CallArgs, callsInto } from "./calls.ts";
import { describe, listed, summaryOf } from "./format.ts";
import { type Answer, type Graph, type GraphNode, isTest } from "./graph.ts";
import { withTarget } from "./target.ts";

const MAX_NODES = 5000;

interface Reached {
  node: GraphNode;
  depth: number;
  /** Some step of the way was matched by name only. */
  guess: boolean;
}

/** What uses a definition, and for a method, the one that it overrides, since calls to that may arrive here. */
function dependents(graph: Graph, node: GraphNode): { node: GraphNode; basis: string }[] {
  const overridden = node.kind === "method" ? graph.links("from", node.id, ["implements"]) : [];
  const uses = graph.links(
    "into",
    node.id,
    node.kind === "method" ? ["references"] : ["references", "extends", "implements"],
  );
  return [...callsInto(graph, [node]), ...uses, ...overridden];
}

export function impact(graph: Graph, { limit, depth: maxDepth = 4, ...args }: CallArgs & { depth?: number }): Answer {
  return withTarget(graph, args, (target, all) => {
    const members = graph
      .nodesIn(target.file)
      .filter((node) => target.kind === "file" || node.qualifiedName.startsWith(`${target.qualifiedName}.`));
    const reached = new Map<number, Reached>(
      [...all, ...members].map((node) => [node.id, { node, depth: 0, guess: false }]),
    );
    // A map's iterator also visits what is added on the way, which makes this breadth-first.
    for (const { node, depth, guess } of reached.values()) {
      if (depth >= maxDepth || reached.size >= MAX_NODES) break;
      for (const link of dependents(graph, node)) {
        if (!reached.has(link.node.id))
          reached.set(link.node.id, { node: link.node, depth: depth + 1, guess: guess || link.basis === "guess" });
      }
    }
    const affected = [...reached.values()].filter(({ depth }) => depth > 0);
    const files = [...new Set(affected.map(({ node }) => node.file))];
    const tests = files.filter(isTest);
    return {
      text: [
        `A change to ${describe(target)} reaches ${reached.size >= MAX_NODES ? "over " : ""}${counted(affected.length, "definition")} in ${counted(files.length, "file")}, within ${counted(maxDepth, "step")}.`,
        ...listed(affected, limit, ({ node, depth, guess }) => `${depth}: ${describe(node)}${guess ? " [guess]" : ""}`),
        tests.length > 0 ? `Tests affected: ${listed(tests, limit, String).join(", ")}` : "No test reaches it.",
      ].join("\n"),
      details: {
        target: summaryOf(target),
        affected: affected.slice(0, limit).map(({ node, depth, guess }) => ({ ...summaryOf(node), depth, guess })),
        more: Math.max(0, affected.length - limit),
        tests,
      },
      files: [target.file, ...files],
    };
  });
}
