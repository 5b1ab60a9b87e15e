import { counted } from "../../../../core/lib/index.ts";
import type { CallArgs } from "./calls.ts";
import { isMember } from "./family.ts";
import { describe, listed, summaryOf } from "./format.ts";
import { type Answer, type Graph, type GraphNode, isExample, isTest, type Link, standingOf } from "./graph.ts";
import { withTarget } from "./target.ts";
import { callsInto, usesOf } from "./uses.ts";

const MAX_NODES = 5000;
const NAMED_FURTHER = 12;
/** Finding a getter's reads means parsing files again. After this, no further getter is begun. */
const GETTERS_MS = 3000;

interface Reached {
  node: GraphNode;
  depth: number;
  /** Some step of the way was matched by name only. */
  guess: boolean;
}

/** What uses a definition, and for a method, the one that it overrides, since calls to that may arrive here. */
function dependents(graph: Graph, node: GraphNode): { node: GraphNode; basis: string }[] {
  const overridden = isMember(node) ? graph.links("from", node.id, ["implements"]) : [];
  const uses = graph.links("into", node.id, isMember(node) ? ["references"] : ["references", "extends", "implements"]);
  return [...callsInto(graph, [node]), ...uses, ...overridden];
}

const filesOf = (reached: Reached[]): string[] => [...new Set(reached.map(({ node }) => node.file))];
const extentOf = (reached: Reached[]): string =>
  `${counted(reached.length, "definition")} in ${counted(filesOf(reached).length, "file")}`;

export function impact(
  graph: Graph,
  { limit, depth: maxDepth = 4, ...args }: CallArgs & { depth?: number },
): Promise<Answer> {
  return withTarget(graph, args, async (target, all) => {
    const members = graph
      .nodesIn(target.file)
      .filter((node) => target.kind === "file" || node.qualifiedName.startsWith(`${target.qualifiedName}.`));
    const reached = new Map<number, Reached>(
      [...all, ...members].map((node) => [node.id, { node, depth: 0, guess: false }]),
    );
    const deadline = performance.now() + GETTERS_MS;
    const others = await usesOf(graph, all);
    const unfollowed = new Set<string>();
    const readersOf = async (node: GraphNode): Promise<Link[]> => {
      if (node.kind !== "property" || all.includes(node)) return [];
      const uses = performance.now() < deadline ? await usesOf(graph, [node]) : undefined;
      if (!uses || uses.warnings.length > 0) unfollowed.add(node.qualifiedName);
      return uses?.calls ?? [];
    };
    // A map's iterator also visits what is added on the way, which makes this breadth-first.
    for (const { node, depth, guess } of reached.values()) {
      if (depth >= (graph.isPartial ? 1 : maxDepth) || reached.size >= MAX_NODES) break;
      // An override must follow a change to its base, but not a change to what that base calls.
      const own =
        node === target ? [...graph.links("into", node.id, ["implements"]), ...others.calls, ...others.values] : [];
      for (const link of [...dependents(graph, node), ...own, ...(await readersOf(node))]) {
        if (!reached.has(link.node.id))
          reached.set(link.node.id, { node: link.node, depth: depth + 1, guess: guess || link.basis === "guess" });
      }
    }
    const affected = [...reached.values()]
      .filter(({ depth }) => depth > 0)
      .sort((a, b) => standingOf(a.node.file) - standingOf(b.node.file) || a.depth - b.depth);
    const files = filesOf(affected);
    const [tests, examples] = [files.filter((file) => isTest(file) && !isExample(file)), files.filter(isExample)];
    const own = affected.filter(({ node }) => standingOf(node.file) === 0 || node.file === target.file);
    const [direct, further] = [own.filter(({ depth }) => depth === 1), own.filter(({ depth }) => depth > 1)];
    const show = ({ node, guess }: Reached): string => `${describe(node)}${guess ? " [guess]" : ""}`;
    const byFile = [...Map.groupBy(further, ({ node }) => node.file)];
    const furtherLines =
      further.length <= NAMED_FURTHER
        ? further.map(show)
        : listed(
            byFile,
            NAMED_FURTHER,
            ([file, inFile]) => `${file}: ${listed(inFile, 3, ({ node }) => node.qualifiedName).join(", ")}`,
          );
    return {
      text: [
        direct.length > 0
          ? `${describe(target)} is used directly by ${extentOf(direct)}:`
          : `${describe(target)} has no resolved use outside tests and examples.`,
        ...listed(direct, limit, show),
        ...others.warnings,
        ...(further.length > 0
          ? [
              `Within ${counted(maxDepth, "step")}, a change also reaches ${reached.size >= MAX_NODES ? "over " : ""}${extentOf(further)}:`,
              ...furtherLines,
            ]
          : []),
        ...(unfollowed.size > 0
          ? [
              `These getters may have more readers; ask for their callers: ${listed([...unfollowed], 10, String).join(", ")}`,
            ]
          : []),
        tests.length > 0
          ? `Tests affected: ${listed(tests, limit, String).join(", ")}`
          : "No test was found to reach it.",
        ...(examples.length > 0 ? [`Examples and docs: ${listed(examples, 5, String).join(", ")}`] : []),
      ].join("\n"),
      details: {
        target: summaryOf(target),
        affected: affected.slice(0, limit).map(({ node, depth, guess }) => ({ ...summaryOf(node), depth, guess })),
        more: Math.max(0, affected.length - limit),
        tests,
        unresolved: others.unresolved.slice(0, limit),
      },
      files: [target.file, ...files],
    };
  });
}
