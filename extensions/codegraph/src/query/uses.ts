import { counted } from "../../../../core/lib/index.ts";
import { type Basis, TYPE_KINDS } from "../extract/facts.ts";
import { languageNamed } from "../languages/index.ts";
import { isConstructor, isMember, ownersOf, relativesOf } from "./family.ts";
import { listed, quoted } from "./format.ts";
import { type Graph, type GraphNode, isSynthesised, type Link, standingOf } from "./graph.ts";
import { occurrencesOf } from "./occurrences.ts";
import type { Place } from "./text-search.ts";

const SHOWN_UNRESOLVED = 15;

/** A call that fits several overloads is a call of these nodes only if it fits no other. */
function isUndecided(graph: Graph, nodes: readonly GraphNode[], { node, line, basis }: Link): boolean {
  const isRival = (other: Link): boolean =>
    other.line === line && other.node.name === nodes[0]?.name && !nodes.some(({ id }) => id === other.node.id);
  return basis === "overload" && graph.links("from", node.id, ["calls"]).some(isRival);
}

/** The classes that a constructor makes: its own, and those that inherit it. */
function classesMadeBy(graph: Graph, maker: GraphNode): GraphNode[] {
  const classes = new Map(ownersOf(graph, maker).map((node) => [node.id, node]));
  const inherits = ({ node }: Link): boolean =>
    !graph.links("from", node.id, ["contains"]).some((link) => isConstructor(link.node));
  for (const { id } of languageNamed(maker.language)?.traits?.inheritedConstructors ? classes.values() : [])
    for (const { node } of graph.links("into", id, ["extends"]).filter(inherits)) classes.set(node.id, node);
  return [...classes.values()];
}

/** Calling a class runs its constructor, so the two share their callers. */
export function callsInto(graph: Graph, nodes: readonly GraphNode[]): Link[] {
  const classes = nodes.filter(isConstructor).flatMap((node) => classesMadeBy(graph, node));
  const links = [...nodes, ...classes]
    .flatMap(({ id }) => graph.links("into", id, ["calls"]))
    .filter((link) => !isUndecided(graph, nodes, link));
  const sites = Map.groupBy(links, ({ node, line, basis }) => `${node.file}:${line}:${isSynthesised(basis)}`);
  return Array.from(sites.values(), ([first]) => first as Link).sort(
    (a, b) =>
      Number(a.basis === "guess") - Number(b.basis === "guess") || standingOf(a.node.file) - standingOf(b.node.file),
  );
}

/** The innermost definition around a line, or its file. */
export function holderOf(graph: Graph, { file, line }: Place): GraphNode {
  const around =
    "WHERE f.path = +? AND (n.ordinal = 0 OR (? BETWEEN n.start_line AND n.end_line AND (n.kind != 'field' OR n.end_line > n.line)))";
  return graph.nodes(
    `${around} ORDER BY n.ordinal = 0, n.end_line - n.start_line, n.ordinal DESC LIMIT 1`,
    file,
    line,
  )[0] as GraphNode;
}

/** Nothing else in the project has the name of these definitions. */
export function isOnlyMember(graph: Graph, family: readonly GraphNode[]): boolean {
  return graph.nodes("WHERE n.name = ?", family[0]?.name).every((node) => family.some(({ id }) => id === node.id));
}

export interface Uses {
  /** A getter's reads are its calls. */
  calls: Link[];
  /** Where it is registered, passed or read. */
  values: Link[];
  unresolved: Place[];
  /** What to say of those. Unmentioned, they would make a short list look complete. */
  warnings: string[];
}

/** The calls that the index has, and whatever else is found by looking at every occurrence of the name. */
export async function usesOf(graph: Graph, nodes: readonly GraphNode[]): Promise<Uses> {
  const [{ kind }] = nodes as [GraphNode];
  const links = callsInto(graph, nodes);
  const owners = nodes.filter(isConstructor).flatMap((node) => ownersOf(graph, node));
  const family = relativesOf(graph, owners.length > 0 ? owners : nodes, []);
  const found = kind === "file" ? { certain: [], unresolved: [], unread: 0 } : await occurrencesOf(graph, family);
  const known = new Set(links.map(({ node, line }) => `${node.file}:${line}`));
  const isNew = ({ file, line }: Place): boolean => !known.has(`${file}:${line}`);
  const linkTo = (place: Place, basis: Basis): Link => ({
    node: holderOf(graph, place),
    kind: "references",
    line: place.line,
    basis,
  });
  const isOnly = nodes.some(isMember) && isOnlyMember(graph, family);
  const open = found.unresolved.filter(isNew);
  const guessed = open.filter((place) => isOnly && place.isLooseMember);
  // A type's name in a declaration says nothing of who creates it, unless nobody is known to.
  const isType = owners.length > 0 || TYPE_KINDS.has(kind);
  const read = [
    ...found.certain
      .filter(
        (place) => (place.role === "value" || place.role === "call") && isNew(place) && (!isType || links.length === 0),
      )
      .map((place) => linkTo(place, "resolved")),
    ...guessed.map((place) => linkTo(place, "guess")),
  ];
  const unresolved = open.filter((place) => !guessed.includes(place)).map(({ file, line }) => ({ file, line }));
  const places = listed(
    unresolved,
    SHOWN_UNRESOLVED,
    ({ file, line }) => `${file}:${line}: ${quoted(graph, file, line)}`,
  );
  return {
    calls: [...links.filter(({ basis }) => !isSynthesised(basis)), ...(kind === "property" ? read : [])],
    values: [...links.filter(({ basis }) => isSynthesised(basis)), ...(kind === "property" ? [] : read)],
    unresolved,
    warnings: [
      ...(places.length > 0 ? ["Unresolved places with its name, which may reach it:", ...places] : []),
      ...(found.unread > 0
        ? [`There was no time to search ${counted(found.unread, "file")}: grep for the name too.`]
        : []),
    ],
  };
}
