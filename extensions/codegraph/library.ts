export { codegraph } from "./descriptor.ts";
export type { Progress } from "./src/indexer/progress.ts";
export { type IndexOptions, ProjectIndex } from "./src/indexer/project-index.ts";
export { LANGUAGES } from "./src/languages/index.ts";
export { type Answer, Graph, type GraphNode } from "./src/query/graph.ts";
export { type QueryArgs, type QueryName, query } from "./src/query/queries.ts";
export { IndexClient } from "./src/service/client.ts";
