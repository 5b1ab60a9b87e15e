import { LRUCache } from "lru-cache";
import type { Child } from "../../../../core/lib/index.ts";
import { sharedValue } from "../../../../core/sdk.ts";
import type { Broken, Change } from "../parse/syntax-errors.ts";
import type { IndexClient } from "./client.ts";

/** By project. One that is replaced or pushed out is stopped. */
export const indexers = sharedValue(
  "codegraph.indexers",
  () => new LRUCache<string, IndexClient>({ max: 8, dispose: (client) => client.stop() }),
);

export const syntaxParser = sharedValue<{ child?: Child<Change, Broken | undefined> }>(
  "codegraph.syntaxParser",
  () => ({}),
);
