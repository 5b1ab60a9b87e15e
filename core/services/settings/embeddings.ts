import { Type } from "@sinclair/typebox";
import type { App } from "../../runtime/runtime.ts";
import type { Endpoint } from "../../lib/embeddings.ts";
import type { Scope } from "../../contract/scope.ts";
import { defineSettings } from "../../contract/settings.ts";

export const embeddingsSettings = defineSettings("embeddings", {
  url: Type.Optional(
    Type.String({
      gatewayWide: true,
      pattern: "^https?://",
      description:
        "The base URL of an OpenAI-compatible API, such as `http://localhost:11434/v1`. It is sent requests, rows of tool output and memories, to judge their relevance.",
    }),
  ),
  model: Type.String({
    default: "nomic-embed-text",
    minLength: 1,
    gatewayWide: true,
    description: "The embedding model.",
  }),
  apiKey: Type.Optional(Type.String({ secret: true, gatewayWide: true, description: "Sent as a bearer token." })),
  timeoutSeconds: Type.Number({
    default: 3,
    exclusiveMinimum: 0,
    maximum: 10,
    gatewayWide: true,
    description: "How long one scoring may take before only words are matched.",
  }),
});

/** Nothing without `embeddings.url`, or for an incognito session: the endpoint may keep what it is sent. */
export function endpointFor(app: App, { incognito }: Scope): Endpoint | undefined {
  const { url, ...rest } = app.settings.get(embeddingsSettings);
  return url && !incognito ? { url, ...rest } : undefined;
}
