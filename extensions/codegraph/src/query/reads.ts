// Reading a getter or a property runs it. The index holds no reads, so they are found by parsing the file again.
import { familyOf } from "../languages/index.ts";
import { relativesOf } from "./family.ts";
import type { Graph, GraphNode, Link } from "./graph.ts";
import { meaningsOf } from "./occurrences.ts";
import type { FileRow } from "./text-search.ts";
import { holderOf, isOnlyMember } from "./uses.ts";

export interface Reads {
  links: Link[];
  /** Where a getter's name is read from something unknown. */
  unresolved: { name: string; module: string; line: number }[];
}

/** The project's getters that the code of `sources` reads. All of those are in `target`. */
export async function readsIn(graph: Graph, target: GraphNode, sources: readonly GraphNode[]): Promise<Reads> {
  const { file, startLine, endLine, language } = target;
  const lines = graph.source(file).split("\n");
  const words = lines.slice(startLine - 1, endLine).map((line) => line.match(/[\p{L}\p{N}_$]+/gu) ?? ([] as string[]));
  const getters = graph
    .nodes(
      "WHERE n.kind = 'property' AND n.name IN (SELECT value FROM json_each(?))",
      JSON.stringify([...new Set(words.flat())]),
    )
    .filter((node) => familyOf(node.language) === familyOf(language));
  const row = graph.db.get<FileRow>("SELECT path, hash, language FROM files WHERE path = ?", file) as FileRow;
  const byName = Map.groupBy(getters, ({ name }) => name);
  const searches = Array.from(byName.keys(), (sought) => ({ ...row, sought }));
  const found = await meaningsOf(graph, searches);
  const isOwn = (line: number): boolean =>
    line >= startLine && line <= endLine && sources.some(({ id }) => id === holderOf(graph, { file, line }).id);

  const reads: Reads = { links: [], unresolved: [] };
  for (const search of searches) {
    const { sought: name } = search;
    const namesakes = byName.get(name) as GraphNode[];
    const meanings = found.get(search);
    if (!meanings)
      reads.unresolved.push({ name, module: "", line: startLine + words.findIndex((each) => each.includes(name)) });
    for (const { line, role, nodes, certainty, isLooseMember } of meanings ?? []) {
      if (role !== "value" || !isOwn(line)) continue;
      const isGuess = isLooseMember && isOnlyMember(graph, relativesOf(graph, namesakes.slice(0, 1), []));
      const node = isGuess ? namesakes[0] : namesakes.find(({ id }) => nodes.includes(id));
      if (node) reads.links.push({ node, kind: "calls", line, basis: isGuess ? "guess" : "resolved" });
      else if (certainty === "unknown") reads.unresolved.push({ name, module: "", line });
    }
  }
  return reads;
}
