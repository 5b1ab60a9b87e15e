import { counted } from "../../../../core/lib/index.ts";
import { isMember, relativesOf } from "./family.ts";
import { describe, labelOf, listed, quoted, summaryOf } from "./format.ts";
import type { Answer, Graph, GraphNode, Link } from "./graph.ts";
import { type Reads, readsIn } from "./reads.ts";
import { type TargetArgs, withTarget } from "./target.ts";
import { callsInto, usesOf } from "./uses.ts";

export type CallArgs = TargetArgs & { limit: number };

function site(graph: Graph, link: Link): string {
  const { file, kind, qualifiedName } = link.node;
  return `${file}:${link.line}${kind === "file" ? "" : ` in ${qualifiedName}`}${labelOf(link)}: ${quoted(graph, file, link.line)}`;
}

const siteOf = ({ node, line, basis }: Link): Record<string, unknown> => ({
  file: node.file,
  line,
  guess: basis === "guess",
  caller: node.qualifiedName,
  basis,
});

/** What a method overrides and is overridden by, with the calls of each, since those may arrive at either. */
function dispatchOf(graph: Graph, nodes: readonly GraphNode[]): { node: GraphNode; isBase: boolean; calls: Link[] }[] {
  const own = new Set(relativesOf(graph, nodes, []).map(({ id }) => id));
  return (["from", "into"] as const).flatMap((direction) => {
    const relatives = relativesOf(graph, nodes.filter(isMember), [direction]).filter(({ id }) => !own.has(id));
    return Array.from(Map.groupBy(relatives, ({ qualifiedName }) => qualifiedName).values(), (group) => ({
      node: group[0] as GraphNode,
      isBase: direction === "from",
      calls: callsInto(graph, group),
    }));
  });
}

export async function callers(graph: Graph, { limit, ...args }: CallArgs): Promise<Answer> {
  const answer = await withTarget(graph, args, async (target, all) => {
    const { calls: direct, values: registered, ...others } = await usesOf(graph, all);
    const dispatch = dispatchOf(graph, all);
    const sites = (some: Link[]): string[] => listed(some, limit, (link) => site(graph, link));
    const hasMore = registered.length + others.warnings.length + dispatch.length > 0 || graph.isPartial;
    const count = direct.length === 0 && hasMore ? "No resolved direct call" : counted(direct.length, "call");
    return {
      text: [
        `${count} of ${describe(target)}`,
        ...sites(direct),
        ...(registered.length > 0 ? ["Registered as a handler, or used as a value:", ...sites(registered)] : []),
        ...listed(dispatch, limit, ({ node, isBase, calls }) =>
          [
            `${isBase ? "It overrides" : "It is overridden by"} ${describe(node)}${calls.length > 0 ? `, with ${counted(calls.length, "call")}${isBase ? " that may reach it" : ""}:` : ""}`,
            ...sites(calls),
          ].join("\n"),
        ),
        ...others.warnings,
      ].join("\n"),
      details: {
        target: summaryOf(target),
        callers: direct.slice(0, limit).map(siteOf),
        more: Math.max(0, direct.length - limit),
        registrations: registered.slice(0, limit).map(siteOf),
        overrides: dispatch.slice(0, limit).map(({ node, isBase, calls }) => ({
          ...summaryOf(node),
          isBase,
          callers: calls.slice(0, limit).map(siteOf),
        })),
        unresolved: others.unresolved.slice(0, limit),
      },
      files: [target.file, ...[...direct, ...registered].map(({ node }) => node.file)],
    };
  });
  return { ...answer, details: { callers: [], ...answer.details } };
}

/** A function together with the functions and routes written inside it. */
function withInner(graph: Graph, node: GraphNode): GraphNode[] {
  return graph
    .nodesIn(node.file)
    .filter(
      (each) =>
        each.id === node.id ||
        (each.qualifiedName.startsWith(`${node.qualifiedName}.`) &&
          each.line >= node.line &&
          each.line <= node.endLine),
    );
}

/** What a definition calls, with the getters that it reads, and what it calls that was not placed. */
export async function callsFrom(graph: Graph, target: GraphNode): Promise<Reads> {
  const sources = target.kind === "file" ? [target] : withInner(graph, target);
  const reads = await readsIn(graph, target, sources);
  const all = [...sources.flatMap(({ id }) => graph.links("from", id, ["calls"])), ...reads.links];
  const sites = Map.groupBy(all, ({ node, line }) => `${node.id}:${line}`);
  const sql = "SELECT name, module, line FROM unresolved_refs WHERE source = ? AND kind = 'calls' ORDER BY line";
  return {
    links: Array.from(sites.values(), ([first]) => first as Link).sort((a, b) => a.line - b.line),
    unresolved: [...sources.flatMap(({ id }) => graph.db.all<Reads["unresolved"][0]>(sql, id)), ...reads.unresolved],
  };
}

export function callees(graph: Graph, { limit, ...args }: CallArgs): Promise<Answer> {
  return withTarget(graph, args, async (target) => {
    const { links, unresolved: outside } = await callsFrom(graph, target);
    const names = [
      ...new Set(outside.map(({ name, module }) => (module && module !== name ? `${name} (${module})` : name))),
    ];
    return {
      text: [
        `${counted(links.length, names.length > 0 || graph.isPartial ? "resolved call" : "call")} from ${describe(target)}`,
        ...listed(links, limit, (link) => `line ${link.line}: ${describe(link.node)}${labelOf(link)}`),
        ...(names.length > 0 ? [`Outside the project, or not resolved: ${listed(names, 20, String).join(", ")}`] : []),
      ].join("\n"),
      details: {
        target: summaryOf(target),
        callees: links
          .slice(0, limit)
          .map(({ node, line, basis }) => ({ ...summaryOf(node), callLine: line, guess: basis === "guess", basis })),
        more: Math.max(0, links.length - limit),
        unresolved: outside.slice(0, limit),
      },
      files: [target.file, ...links.map(({ node }) => node.file)],
    };
  });
}
