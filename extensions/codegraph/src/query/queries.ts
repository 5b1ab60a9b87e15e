import type { ProjectIndex } from "../indexer/project-index.ts";
import { callees, callers } from "./calls.ts";
import { explore } from "./explore.ts";
import { type Answer, Graph } from "./graph.ts";
import { impact } from "./impact.ts";
import { files, node, outline, status, symbolVersion } from "./inspect.ts";
import { exportedTargets, importedCalls, modulesOf } from "./packages.ts";
import { search } from "./search.ts";

const QUERIES = {
  explore,
  search,
  node,
  callers,
  callees,
  impact,
  files,
  status,
  outline,
  symbolVersion,
  modulesOf,
  importedCalls,
  exportedTargets,
};
const ATTEMPTS = 2;

export type QueryName = keyof typeof QUERIES;
export type QueryArgs<Name extends QueryName> = Parameters<(typeof QUERIES)[Name]>[1];

/** Answers from a fresh index. A file that changed unnoticed is indexed again; one that keeps changing is named. */
export async function query<Name extends QueryName>(
  index: ProjectIndex,
  name: Name,
  args: QueryArgs<Name>,
): Promise<Answer> {
  const run = QUERIES[name] as (graph: Graph, args: unknown) => Answer;
  for (let attempt = 1; ; attempt++) {
    const answer = await index.sync(() => run(new Graph(index.db, index.root), args));
    const stale = index.stale(answer.files);
    if (stale.length === 0) return answer;
    if (attempt === ATTEMPTS)
      return {
        ...answer,
        text: `[Stale: ${stale.join(", ")} changed since indexing.]\n${answer.text}`,
        details: { ...answer.details, stale },
      };
    index.touch(stale);
  }
}
