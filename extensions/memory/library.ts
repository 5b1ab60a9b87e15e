export { memory } from "./descriptor.ts";
export { type Memory, openMemory } from "./src/access.ts";
export { type Outcome, runAction } from "./src/actions/dispatch.ts";
export { drawGraph } from "./src/commands/svg.ts";
export type { Format } from "./src/connectors/files.ts";
export { type Synced, syncFile } from "./src/connectors/sync.ts";
export { type Neighbourhood, recall, type Walk } from "./src/graph/recall.ts";
export { type Hit, type Reranker, search } from "./src/search/search.ts";
export type { Item } from "./src/store/items.ts";
