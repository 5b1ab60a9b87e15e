import { type Endpoint, similarities } from "../../../../core/lib/index.ts";
import { lexicalScorer } from "./relevance.ts";
import type { RelevanceScorer } from "./types.ts";

const MAX_TEXTS = 1000;
/** Below a sure match of words, so that an identifier is never crowded out by what merely resembles it. */
const TOP_SCORE = 0.75;
/** Some text is always the nearest. It counts only when it leads the typical one by this much. */
const LEAST_LEAD = 0.05;

/** The lexical scores, raised for texts that are near the query in meaning. After a fault, the lexical ones alone. */
export function embeddingScorer(endpoint: Endpoint, onFault?: (error: unknown) => void): RelevanceScorer {
  return {
    async score(query, texts) {
      const lexical = await lexicalScorer.score(query, texts);
      if (texts.length < 2 || texts.length > MAX_TEXTS) return lexical;
      try {
        const cosines = await similarities(endpoint, query, texts);
        const median = cosines.toSorted((a, b) => a - b)[(cosines.length - 1) >> 1] as number;
        const lead = Math.max(...cosines) - median;
        if (lead < LEAST_LEAD) return lexical;
        return cosines.map((cosine, index) => Math.max(lexical[index] ?? 0, (TOP_SCORE * (cosine - median)) / lead));
      } catch (error) {
        onFault?.(error);
        return lexical;
      }
    },
  };
}
