import type { Cx } from "../../../../core/sdk.ts";
import type { Memory } from "../access.ts";
import { newerFirst } from "../graph/current.ts";
import { markOutdated } from "../graph/symbols.ts";
import { spaceIds } from "../store/entities.ts";
import type { Item } from "../store/items.ts";
import { gather, type Query } from "./candidates.ts";
import { distinct } from "./distinct.ts";
import { embeddingReranker, type Reranker } from "./rerank.ts";
import { type Hit, readItems } from "./signals.ts";
import { type Signal, WEIGHTS } from "./weights.ts";

const PRIORITY_BONUS = { low: -0.5, normal: 0, high: 0.5, critical: 1 };
/** Offsets what a turn gains from its neighbours, so that what was stored on purpose comes first. */
const STATED_BONUS = 2;
const RERANKED = 50;

function standing({ priority, pinned, outdated, confidence, strength, seq }: Item): number {
  const trust = confidence - 1 + 0.2 * Math.log(strength) - outdated;
  return PRIORITY_BONUS[priority] + 0.5 * pinned + trust + (seq === null ? STATED_BONUS : 0);
}

/** Every candidate among the active items that `memory` may read, best first. */
export function rank({ now, db, readable }: Memory, text: string): { query: Query; hits: Hit[] } {
  const spaces = spaceIds(db, readable);
  if (spaces.length === 0) return { query: { text, terms: [], named: [] }, hits: [] };
  const { query, items } = gather(db, spaces, text, now());
  const hits = readItems(query, items).map((reading) => {
    let score = standing(reading.item);
    for (const name in reading.signals) score += WEIGHTS[name as Signal] * (reading.signals[name as Signal] ?? 0);
    return { ...reading, score };
  });
  return {
    query,
    hits: distinct(
      db,
      hits.sort((a, b) => b.score - a.score || b.item.id - a.item.id),
    ),
  };
}

/** The search behind the tool, the host's supplement and the command. A second scorer joins it as `rerank`. */
export async function search(
  cx: Cx<"capability">,
  memory: Memory,
  text: string,
  limit: number,
  rerank: Reranker | undefined = embeddingReranker(cx, memory.scope),
): Promise<Hit[]> {
  const hits = rank(memory, text).hits.slice(0, Math.max(limit, RERANKED));
  const reranked = rerank && (await cx.faults.contain(() => rerank(text, hits)));
  const found = (reranked ?? hits).slice(0, limit);
  // The scores stay with their places, because the host sorts by them again.
  const best = newerFirst(
    memory,
    found,
    ({ item }) => item,
    (item, older) => ({ ...older, item }),
  )
    .slice(0, limit)
    .map((hit, place) => ({ ...hit, score: found[place]?.score ?? hit.score }));
  await markOutdated(
    cx,
    best.map(({ item }) => item),
  );
  return best;
}
