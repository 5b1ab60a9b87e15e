export { type Section, sectionsOf } from "./src/detect/sections.ts";
export { compress, plan } from "./src/engine/compress.ts";
export { embeddingScorer } from "./src/engine/embedding-scorer.ts";
export { lexicalScorer } from "./src/engine/relevance.ts";
export {
  type CompressEvent,
  type Compressed,
  type CompressOptions,
  type Constraint,
  KINDS,
  type Kind,
  type Observer,
  type PlanOptions,
  type RelevanceScorer,
  type RowStrategy,
} from "./src/engine/types.ts";
export { type ProxyOptions, startProxy } from "./src/proxy/server.ts";
