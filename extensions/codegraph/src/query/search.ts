import { redactSource } from "../../../../core/lib/index.ts";
import { describe, listed, summaryOf } from "./format.ts";
import type { Answer, Graph, GraphNode } from "./graph.ts";
import { phrase, termsOf } from "./terms.ts";
import { textMatches } from "./text-search.ts";

const COUNTED = 500;

/** Full-text matches, best first: names weigh 20, qualified names 5, signatures 2 and docs 1. */
export function matchNodes(graph: Graph, expression: string, limit: number): GraphNode[] {
  const ranked =
    "JOIN (SELECT rowid, rank FROM nodes_fts WHERE nodes_fts MATCH ? ORDER BY rank LIMIT ?) m ON m.rowid = n.id ORDER BY m.rank, f.path, n.line";
  return expression === "" ? [] : graph.nodes(ranked, expression, limit);
}

/** Exact names, then prefixes (short ones first), then names with every word, then with any. */
export function searchNodes(graph: Graph, query: string, limit: number, kind?: string): GraphNode[] {
  const text = query.trim();
  const words = termsOf(text).map(({ stem }) => `${phrase(stem)}*`);
  const finders = [
    () =>
      graph.nodes("WHERE n.name = ? OR n.qualified_name = ? ORDER BY n.bodiless, f.path LIMIT ?", text, text, COUNTED),
    () =>
      graph.nodes(
        "WHERE n.name > ? AND n.name < ? ORDER BY length(n.name), f.path LIMIT ?",
        text,
        `${text}\uffff`,
        COUNTED,
      ),
    () => matchNodes(graph, words.join(" AND "), COUNTED),
    () => (found.size === 0 ? matchNodes(graph, words.join(" OR "), COUNTED) : []),
  ];
  const found = new Map<string, GraphNode>();
  for (const find of finders) {
    for (const node of found.size < limit ? find() : []) {
      const identity = `${node.file} ${node.qualifiedName} ${node.kind}`;
      if ((kind ?? node.kind) === node.kind && !found.has(identity)) found.set(identity, node);
    }
  }
  return [...found.values()].slice(0, limit);
}

export function search(
  graph: Graph,
  { query, kind, limit = 20 }: { query: string; kind?: string; limit?: number },
): Answer {
  const all = searchNodes(graph, query, Math.max(limit, COUNTED), kind);
  const shown = all.slice(0, limit);
  const lines = listed(all, limit, (node) => `${describe(node)}  ${redactSource(node.signature)}`);
  const symbols =
    all.length > 0 ? `${lines.join("\n")}${all.length >= COUNTED ? " at least" : ""}` : `No symbol matches "${query}".`;
  const inText = graph.isPartial && !all.some(({ name }) => name === query) ? textMatches(graph, query) : [];
  return {
    strength: all.some(({ name }) => name === query) ? 1 : Math.sign(all.length + inText.length) / 2,
    text: [symbols, ...inText].join("\n"),
    details: { results: shown.map(summaryOf), more: all.length - shown.length },
    files: shown.map((node) => node.file),
  };
}
