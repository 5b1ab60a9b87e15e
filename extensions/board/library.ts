export { type Outline, type PruneOptions, pruneTree } from "./src/focus/prune.ts";
export { MAX_PARSED_CHARS, type ParsedReply, parseTags, type Tag } from "./src/record/tags.ts";
export type { LlmDiagnostics, NodeType, Status, TaskNode } from "./src/tree/node.ts";
