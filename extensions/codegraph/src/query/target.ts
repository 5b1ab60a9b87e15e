import { isSameOverload } from "./family.ts";
import { describe, listed, summaryOf } from "./format.ts";
import type { Answer, Graph, GraphNode } from "./graph.ts";
import { searchNodes } from "./search.ts";
import { textMatches } from "./text-search.ts";

const SHOWN_CANDIDATES = 20;

export interface TargetArgs {
  symbol: string;
  file?: string;
  line?: number;
}

export const preferring = <Item>(items: Item[], wanted: (item: Item) => boolean): Item[] =>
  items.some(wanted) ? items.filter(wanted) : items;

/** The definitions that a symbol may mean. Each is a list, as overloads and merged declarations are one symbol. */
export function candidatesFor(graph: Graph, { symbol, file, line }: TargetArgs): GraphNode[][] {
  const qualified = symbol
    .trim()
    .replace(/\(\)$/, "")
    .replace(/::|->|(?<=\w)#/g, ".");
  const name = qualified.slice(qualified.lastIndexOf(".") + 1);
  const named = graph.nodes(
    "WHERE n.name IN (?, ?) OR n.qualified_name = ? ORDER BY f.path, n.line",
    name,
    symbol,
    qualified,
  );
  const inFile =
    file === undefined
      ? named
      : preferring(
          named.filter((node) => `/${node.file}`.endsWith(`/${file}`)),
          (node) => node.file === file,
        );
  // `store.Open` may qualify the name by its module instead of its type.
  const fullName = (node: GraphNode): string[] =>
    [node.file.replace(/\.\w+$/, ""), node.file.replace(/\/?[^/]*$/, "")].map(
      (path) => `.${path.replaceAll("/", ".")}.${node.qualifiedName}`,
    );
  let nodes = inFile.filter(
    (node) =>
      node.name === symbol ||
      node.qualifiedName === qualified ||
      fullName(node).some((full) => full.endsWith(`.${qualified}`)),
  );
  nodes = preferring(nodes, (node) => node.kind !== "extension");
  // `Door.Door` is the constructor, though the class is in a file of that name.
  if (qualified !== name) nodes = preferring(nodes, (node) => node.qualifiedName === qualified);
  // `Parser = lexer.Parser` is no second definition.
  const ids = new Set(nodes.map(({ id }) => id));
  const isAlias = ({ id, kind, name, signature }: GraphNode): boolean =>
    kind === "variable" &&
    signature.replace(/;$/, "").endsWith(`.${name}`) &&
    graph.links("from", id, ["references"]).some(({ node }) => ids.has(node.id));
  if (line === undefined) nodes = preferring(nodes, (node) => !isAlias(node));

  const groups = [...Map.groupBy(nodes, (node) => `${node.file}\n${node.qualifiedName}`).values()];
  if (line === undefined) {
    // A prototype and its body are one function.
    const hasBody = (name?: string): boolean => nodes.some((node) => node.qualifiedName === name && !node.bodiless);
    return groups.filter((group) => group.some((node) => !node.bodiless) || !hasBody(group[0]?.qualifiedName));
  }
  const distance = (node: GraphNode): number =>
    (node.startLine <= line && line <= node.endLine ? 0 : 1e6) + Math.abs(node.line - line);
  const [nearest] = nodes.toSorted((a, b) => distance(a) - distance(b));
  const group = groups.find((each) => nearest && each.includes(nearest));
  if (!nearest || !group) return [];
  return [
    group.filter((node) => node === nearest || ((nearest.bodiless || node.bodiless) && isSameOverload(node, nearest))),
  ];
}

/** Runs a query on the one symbol that is meant, or answers with the candidates. */
export async function withTarget(
  graph: Graph,
  args: TargetArgs,
  answer: (main: GraphNode, all: GraphNode[]) => Answer | Promise<Answer>,
  groups = candidatesFor(graph, args),
): Promise<Answer> {
  const mains = groups.map(
    (group) =>
      preferring(
        preferring(group, (node) => !node.bodiless),
        (node) => node.kind !== "module",
      )[0] as GraphNode,
  );
  if (groups.length === 1) return answer(mains[0] as GraphNode, groups[0] as GraphNode[]);
  const candidates = groups.length > 0 ? mains : searchNodes(graph, args.symbol, 5);
  const head =
    groups.length > 0
      ? `"${args.symbol}" names ${groups.length} definitions. Ask again with file, and line if needed:`
      : `No symbol "${args.symbol}"${args.file ? ` in ${args.file}` : ""} is indexed.${candidates.length > 0 ? " Similar:" : ""}`;
  const shown = candidates.slice(0, SHOWN_CANDIDATES);
  const inText = groups.length > 0 ? [] : textMatches(graph, args.symbol.split(/[.:#>]/).at(-1) ?? "");
  return {
    ok: groups.length > 0 || (graph.isPartial && inText.length > 0),
    text: [head, ...listed(candidates, SHOWN_CANDIDATES, describe), ...inText].join("\n"),
    details: { ambiguous: groups.length > 0, candidates: shown.map(summaryOf) },
    files: [...shown.map((node) => node.file), ...(args.file ? [args.file] : [])],
  };
}
