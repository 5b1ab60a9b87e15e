import { similarities } from "../../../../core/lib/index.ts";
import { type Cx, endpointFor, type Scope } from "../../../../core/sdk.ts";
import type { Hit } from "./signals.ts";

/** The usual constant of reciprocal rank fusion. */
const DAMPING = 60;

/** Gets the best hits of the word search, and returns them in a better order. */
export type Reranker = (query: string, hits: Hit[]) => Promise<Hit[]>;

/** Fuses the order by words with the order by meaning. Nothing without an embeddings endpoint. */
export function embeddingReranker(cx: Cx, scope: Scope): Reranker | undefined {
  const endpoint = endpointFor(cx, scope);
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
