import type { Progress } from "../indexer/project-index.ts";
import type { Answer } from "../query/graph.ts";
import type { QueryArgs, QueryName } from "../query/queries.ts";

/** Without paths, anything may have changed. */
export type ToIndexer = { id: number; name: QueryName; args: QueryArgs<QueryName> } | { touched?: string[] };

export type FromIndexer = { progress: Progress } | { id: number; answer: Answer } | { id: number; error: string };
