import { similarities } from "../../../../core/lib/index.ts";
import { endpointFor } from "../../../../core/sdk.ts";
import type { Memory } from "../access.ts";
import type { Hit, Reranker } from "./search.ts";

/** The usual constant of reciprocal rank fusion. */
const DAMPING = 60;

/** Fuses the order by words with the order by meaning. Nothing without an embeddings endpoint. */
export function embeddingReranker({ app, scope }: Memory): Reranker | undefined {
  const endpoint = endpointFor(app, scope);
  if (!endpoint) return undefined;
  return async (query, hits) => {
    if (hits.length < 2) return hits;
    const texts = hits.map(({ item }) => `${item.subject}: ${item.text}`);
    const cosines = await similarities(endpoint, query, texts);
    const fused = hits.map((hit, place) => {
      const cosine = cosines[place] as number;
      const nearer = cosines.filter((other) => other > cosine).length;
      return { hit, cosine, weight: 1 / (DAMPING + place) + 1 / (DAMPING + nearer) };
    });
    // The scores stay with their places, because the host sorts by them again.
    return fused
      .sort((a, b) => b.weight - a.weight || b.cosine - a.cosine)
      .map(({ hit }, place) => ({ ...hit, score: (hits[place] as Hit).score }));
  };
}
