import { setTimeout as sleep } from "node:timers/promises";
import { describeProgress } from "../indexer/progress.ts";
import type { ProjectIndex } from "../indexer/project-index.ts";
import { callees, callers } from "./calls.ts";
import { explore } from "./explore.ts";
import { type Answer, Graph } from "./graph.ts";
import { impact } from "./impact.ts";
import { files, node, outline, status, symbolVersion } from "./inspect.ts";
import { exportedTargets, importedCalls, modulesOf } from "./packages.ts";
import { references } from "./references.ts";
import { search } from "./search.ts";

const QUERIES = {
  explore,
  search,
  node,
  callers,
  callees,
  impact,
  references,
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

type Run = (graph: Graph) => Answer | Promise<Answer>;

/** A file that changed unnoticed is indexed again; one that keeps changing is named. */
async function fresh(index: ProjectIndex, run: Run): Promise<Answer> {
  for (let attempt = 1; ; attempt++) {
    const answer = await index.sync(() => run(new Graph(index)));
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

async function partial(index: ProjectIndex, run: Run): Promise<Answer> {
  const { progress } = index;
  const answer = await run(new Graph(index, true));
  return {
    ...answer,
    text: `[The index is not complete yet (${describeProgress(progress)}), so this is from its finished part and a text search.]\n${answer.text}`,
    details: { ...answer.details, ready: false, progress },
  };
}

/** Answers from a fresh index, or after `patienceMs` from as much of it as there is. */
export async function query<Name extends QueryName>(
  index: ProjectIndex,
  name: Name,
  args: QueryArgs<Name>,
  patienceMs?: number,
): Promise<Answer> {
  const run: Run = (graph) => (QUERIES[name] as (graph: Graph, args: unknown) => ReturnType<Run>)(graph, args);
  const isLate =
    patienceMs !== undefined && (await Promise.race([index.sync(), sleep(patienceMs, true, { ref: false })])) === true;
  const answer = await (isLate && index.progress.phase !== "ready" ? partial : fresh)(index, run);
  return { ...answer, repositories: index.repositories };
}
