import { clipLine, counted } from "../../../../core/lib/index.ts";
import { TYPE_KINDS } from "../extract/facts.ts";
import { familyOf } from "../languages/index.ts";
import { describe, labelOf, listed, summaryOf } from "./format.ts";
import { type Answer, type Graph, type GraphNode, isSynthesised, type Link } from "./graph.ts";
import { type TargetArgs, withTarget } from "./target.ts";

const CONSTRUCTORS = new Set(["constructor", "__init__", "initialize", "__construct", "init"]);
const SHOWN_UNPLACED = 10;

export type CallArgs = TargetArgs & { limit: number };

/** Calling a class runs its constructor, so the two share their callers. */
export function callsInto(graph: Graph, nodes: readonly GraphNode[]): Link[] {
  const classes = nodes.flatMap((node) =>
    graph
      .links("into", node.id, ["contains"])
      .filter(
        (link) => TYPE_KINDS.has(link.node.kind) && (CONSTRUCTORS.has(node.name) || node.name === link.node.name),
      ),
  );
  const links = [...nodes, ...classes.map(({ node }) => node)].flatMap(({ id }) => graph.links("into", id, ["calls"]));
  const sites = Map.groupBy(links, ({ node, line, basis }) => `${node.file}:${line}:${isSynthesised(basis)}`);
  return Array.from(sites.values(), ([first]) => first as Link).sort(
    (a, b) => Number(a.basis === "guess") - Number(b.basis === "guess"),
  );
}

function site(graph: Graph, link: Link): string {
  const { file, kind, qualifiedName } = link.node;
  return `${file}:${link.line}${kind === "file" ? "" : ` in ${qualifiedName}`}${labelOf(link)}: ${clipLine(graph.lines(file)[link.line - 1] ?? "", 120)}`;
}

const siteOf = ({ node, line, basis }: Link): Record<string, unknown> => ({
  file: node.file,
  line,
  guess: basis === "guess",
  caller: node.qualifiedName,
  basis,
});

/** Calls of a method's name on receivers of unknown type. Unmentioned, they would make a short list look complete. */
function unplacedCalls(graph: Graph, { kind, name, language }: GraphNode): string[] {
  if (kind !== "method" || CONSTRUCTORS.has(name)) return [];
  const sites = graph.db
    .all<{ path: string; line: number; language: string }>(
      `SELECT DISTINCT f.path, u.line, f.language FROM unresolved_refs u JOIN nodes n ON n.id = u.source JOIN files f ON f.id = n.file
     WHERE u.name = ? AND u.kind = 'calls' AND u.module = '' ORDER BY f.path, u.line`,
      name,
    )
    .filter((each) => familyOf(each.language) === familyOf(language));
  const shown = listed(sites, SHOWN_UNPLACED, ({ path, line }) => `${path}:${line}`);
  return sites.length > 0 ? [`Unresolved calls of the same name, which may reach it: ${shown.join(", ")}`] : [];
}

export function callers(graph: Graph, { limit, ...args }: CallArgs): Answer {
  const answer = withTarget(graph, args, (target, all) => {
    const links = callsInto(graph, all);
    const [direct, registered] = [
      links.filter(({ basis }) => !isSynthesised(basis)),
      links.filter(({ basis }) => isSynthesised(basis)),
    ];
    const overridden = all
      .flatMap(({ id }) => graph.links("from", id, ["implements"]))
      .filter(({ node }) => node.kind === "method");
    const dispatch = overridden.map(
      ({ node }) =>
        `It overrides ${describe(node)}, whose ${counted(callsInto(graph, [node]).length, "caller")} may reach it too.`,
    );
    return {
      text: [
        `${counted(direct.length, "call")} of ${describe(target)}`,
        ...listed(direct, limit, (link) => site(graph, link)),
        ...(registered.length > 0
          ? ["Registered as a handler:", ...listed(registered, limit, (link) => site(graph, link))]
          : []),
        ...dispatch,
        ...unplacedCalls(graph, target),
      ].join("\n"),
      details: {
        target: summaryOf(target),
        callers: direct.slice(0, limit).map(siteOf),
        more: Math.max(0, direct.length - limit),
        registrations: registered.slice(0, limit).map(siteOf),
      },
      files: [target.file, ...links.map(({ node }) => node.file)],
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

export function callees(graph: Graph, { limit, ...args }: CallArgs): Answer {
  return withTarget(graph, args, (target) => {
    const sources = target.kind === "file" ? [target] : withInner(graph, target);
    const links = sources.flatMap(({ id }) => graph.links("from", id, ["calls"])).sort((a, b) => a.line - b.line);
    const sql = "SELECT name, module, line FROM unresolved_refs WHERE source = ? AND kind = 'calls' ORDER BY line";
    const outside = sources.flatMap(({ id }) => graph.db.all<{ name: string; module: string; line: number }>(sql, id));
    const names = [
      ...new Set(outside.map(({ name, module }) => (module && module !== name ? `${name} (${module})` : name))),
    ];
    return {
      text: [
        `${counted(links.length, "call")} from ${describe(target)}`,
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
