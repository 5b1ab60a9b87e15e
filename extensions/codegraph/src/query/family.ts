import { TYPE_KINDS } from "../extract/facts.ts";
import { familyOf, languageNamed } from "../languages/index.ts";
import type { Graph, GraphNode } from "./graph.ts";

const CONSTRUCTORS = new Set(["constructor", "__init__", "initialize", "__construct", "init"]);

export const isMember = ({ kind }: GraphNode): boolean => kind === "method" || kind === "property" || kind === "field";

export function isConstructor({ kind, name, qualifiedName }: GraphNode): boolean {
  return kind === "method" && (CONSTRUCTORS.has(name) || `.${qualifiedName}`.endsWith(`.${name}.${name}`));
}

/** The type that holds a member. A C++ method that is written outside its class is held by its file. */
export function ownersOf(graph: Graph, node: GraphNode): GraphNode[] {
  const around = graph.links("into", node.id, ["contains"]).map((link) => link.node);
  if (around.some(({ kind }) => TYPE_KINDS.has(kind) && kind !== "extension")) return around;
  return graph
    .nodes("WHERE n.qualified_name = ?", node.qualifiedName.slice(0, -node.name.length - 1))
    .filter(({ kind, language }) => TYPE_KINDS.has(kind) && familyOf(language) === familyOf(node.language));
}

export const isSameOverload = (a: GraphNode, b: GraphNode): boolean =>
  !a.overload || !b.overload || a.overload === b.overload;

/** A function's prototypes, a prototype's bodies, and a getter's setter. */
function twinsOf(graph: Graph, node: GraphNode): GraphNode[] {
  const language = languageNamed(node.language);
  const isShared = (each: GraphNode): boolean =>
    language?.visibility === "global" && (isMember(each) || !language.private?.test(each.signature));
  // After `using namespace`, a body is written without its namespace.
  const isSameName = ({ qualifiedName: other }: GraphNode): boolean =>
    other === node.qualifiedName ||
    (isMember(node) &&
      (other.endsWith(`.${node.qualifiedName}`) || node.qualifiedName.endsWith(`.${other}`)) &&
      other !== node.name);
  return graph
    .nodes("WHERE n.name = ?", node.name)
    .filter(
      (each) => familyOf(each.language) === familyOf(node.language) && isSameName(each) && isSameOverload(each, node),
    )
    .filter((each) =>
      each.bodiless || node.bodiless
        ? each.file === node.file || (isShared(each) && isShared(node))
        : each.file === node.file && each.kind === "property" && node.kind === "property",
    );
}

/** Follows overriding in the given directions: `from` leads to bases and `into` to overrides. The start is included. */
export function relativesOf(graph: Graph, start: readonly GraphNode[], directions: ("from" | "into")[]): GraphNode[] {
  const found = new Map(start.map((node) => [node.id, node]));
  for (const node of found.values()) {
    const links =
      isMember(node) && !isConstructor(node)
        ? directions.flatMap((way) => graph.links(way, node.id, ["implements"]))
        : [];
    for (const each of [...links.map((link) => link.node), ...twinsOf(graph, node)]) found.set(each.id, each);
  }
  return [...found.values()];
}

/** All that must keep one name: overrides, what they override, and a type's constructors and further parts. */
export function namesakesOf(graph: Graph, nodes: readonly GraphNode[]): GraphNode[] {
  const parts = nodes
    .filter(({ kind }) => TYPE_KINDS.has(kind))
    .flatMap(({ name, qualifiedName, id }) =>
      graph
        .nodes("WHERE n.qualified_name = ?", `${qualifiedName}.${name}`)
        .filter((each) => ownersOf(graph, each).some((owner) => owner.id === id)),
    );
  // Each branch of an `if` may define it anew.
  const again = nodes
    .filter((node) => !node.overload && !isMember(node))
    .flatMap(({ file, qualifiedName }) =>
      graph.nodes("WHERE n.qualified_name = ? AND f.path = +?", qualifiedName, file),
    );
  return relativesOf(graph, [...nodes, ...again, ...parts], ["from", "into"]);
}
