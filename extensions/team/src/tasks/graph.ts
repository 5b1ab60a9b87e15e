import { UsageError } from "../../../../core/lib/index.ts";

export interface GraphNode {
  id: string;
  dependsOn?: readonly string[];
}

/** Checks a graph whole, and returns the length of the longest path that starts at each node. */
export function checkGraph(nodes: readonly GraphNode[], otherProblems: readonly string[] = []): Map<string, number> {
  const problems = [...otherProblems];
  const needs = new Map<string, readonly string[]>();
  for (const { id, dependsOn = [] } of nodes) {
    if (needs.has(id)) problems.push(`the id "${id}" is used twice`);
    needs.set(id, dependsOn);
  }
  const heights = new Map<string, number>();
  const finished: string[] = [];
  const visit = (id: string, trail: string[]): void => {
    if (trail.includes(id)) problems.push(`there is a cycle: ${[...trail.slice(trail.indexOf(id)), id].join(" → ")}`);
    if (heights.has(id)) return;
    heights.set(id, 0);
    for (const next of needs.get(id) ?? []) {
      if (needs.has(next)) visit(next, [...trail, id]);
      else problems.push(`"${id}" depends on the unknown id "${next}"`);
    }
    finished.push(id);
  };
  for (const { id } of nodes) visit(id, []);
  if (problems.length > 0)
    throw new UsageError(`Nothing was started: ${[...new Set(problems)].slice(0, 20).join("; ")}.`);

  for (const id of finished.reverse())
    for (const next of needs.get(id) ?? [])
      heights.set(next, Math.max(heights.get(next) ?? 0, (heights.get(id) ?? 0) + 1));
  return heights;
}
