import type { Scope } from "../../contract/scope.ts";
import type { Endpoint } from "../../lib/embeddings.ts";
import { embeddingsSettings } from "./core-tables.ts";
import type { Settings } from "./settings.ts";

/** Nothing without `embeddings.url`, or for an incognito session: the endpoint may keep what it is sent. */
export function endpointFor({ settings }: { settings: Settings }, { incognito }: Scope): Endpoint | undefined {
  const { url, ...rest } = settings.get(embeddingsSettings);
  return url && !incognito ? { url, ...rest } : undefined;
}
