import { LRUCache } from "lru-cache";
import { sharedValue } from "../../../../core/sdk.ts";
import type { IndexClient } from "./client.ts";

/** By project. One that is replaced or pushed out is stopped. */
export const indexers = sharedValue(
  "codegraph.indexers",
  () => new LRUCache<string, IndexClient>({ max: 8, dispose: (client) => client.stop() }),
);
