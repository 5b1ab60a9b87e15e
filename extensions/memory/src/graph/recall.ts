import type { Memory } from "../access.ts";
import { rank } from "../search/search.ts";
import { type Entity, entitiesById, entitiesCalled, IN_LIST, list, spaceIds } from "../store/entities.ts";
import { type Item, itemsWhere, type Status } from "../store/items.ts";

export const MAX_RESULTS = 100;
const MATCHED_FACTS = 20;
const EDGES_AT_LEAST = 10;
const OBSERVATIONS = 20;

export interface Walk {
  intent?: string;
  seeds?: string[];
  depth: number;
  limit?: number;
  from?: number;
  to?: number;
  session?: string;
  statuses?: Status[];
}

export interface Neighbourhood {
  entities: Entity[];
  /** Best first: nearer, then matching the intent, then surer, then newer. */
  relations: Item[];
  observations: Item[];
  truncated: boolean;
}

/** Breadth-first. Each entity gives only its strongest edges, read in index order, so a hub costs no more than a leaf. */
export function recall(memory: Memory, walk: Walk): Neighbourhood {
  const { db } = memory;
  const { limit = MAX_RESULTS, from = -8.64e15, to = 8.64e15, session = null, statuses = ["active"] } = walk;
  const passes = (item: Item): boolean => item.at >= from && item.at <= to && (!session || item.session === session);
  const filter = "at BETWEEN ? AND ? AND coalesce(session = ?, ? IS NULL)";
  const filterValues = [from, to, session, session];
  const found = walk.intent ? rank(memory, walk.intent) : undefined;
  const hits = (found?.hits ?? []).filter(({ item, coverage }) => coverage > 0 && passes(item));
  const relevance = new Map(hits.map(({ item, coverage }) => [item.id, coverage]));
  const seeds = [...entitiesCalled(db, spaceIds(db, memory.readable), walk.seeds ?? []), ...(found?.query.named ?? [])];
  const isSeed = (id: number | null): boolean => seeds.some((seed) => seed.id === id);

  const matches = hits
    .map(({ item }) => item)
    .filter((item) => item.kind === "fact" && (seeds.length === 0 || isSeed(item.entity) || isSeed(item.object)));
  const order = (a: Item, b: Item): number =>
    (relevance.get(b.id) ?? 0) - (relevance.get(a.id) ?? 0) ||
    b.confidence - a.confidence ||
    b.strength - a.strength ||
    b.at - a.at ||
    b.id - a.id;
  const edgesOf = (entity: number, most: number): Item[] =>
    ["entity", "object"].flatMap((end) =>
      statuses.flatMap((status) => {
        const where = `${end} = ? AND kind = 'fact' AND status = ? AND ${filter}
          ORDER BY confidence DESC, strength DESC, i.id DESC LIMIT ?`;
        return itemsWhere(db, where, entity, status, ...filterValues, most);
      }),
    );

  const relations = new Map<number, Item>();
  const reached = new Set(seeds.map(({ id }) => id));
  let frontier = [...reached];
  let truncated = false;
  for (let level = 1; level <= walk.depth && !truncated; level++) {
    const most = Math.max(EDGES_AT_LEAST, limit + 1 - relations.size);
    const edges = level === 1 ? matches.slice(0, MATCHED_FACTS) : [];
    for (const entity of frontier)
      if (edges.length <= 4 * limit) edges.push(...edgesOf(entity, most + 1).filter(({ id }) => !relations.has(id)));
    frontier = [];
    for (const edge of edges.sort(order)) {
      if (relations.has(edge.id)) continue;
      truncated = relations.size === limit;
      if (truncated) break;
      relations.set(edge.id, edge);
      // Entities belong to a space, so the walk goes on at their namesakes in the other readable ones.
      const ends = entitiesCalled(db, spaceIds(db, memory.readable), [edge.subject, edge.target ?? ""]);
      for (const { id } of ends) if (!reached.has(id) && reached.add(id)) frontier.push(id);
    }
  }

  const noted = `entity ${IN_LIST} AND kind IN ('observation', 'decision') AND status ${IN_LIST} AND ${filter} LIMIT 500`;
  const observations = [
    ...hits.map(({ item }) => item).filter(({ kind }) => kind === "observation" || kind === "decision"),
    ...itemsWhere(db, noted, list(seeds.map(({ id }) => id)), list(statuses), ...filterValues).sort(
      (a, b) => b.pinned - a.pinned || b.at - a.at,
    ),
  ];
  const shown = [...reached].slice(0, MAX_RESULTS);
  return {
    entities: entitiesById(db, shown).sort((a, b) => shown.indexOf(a.id) - shown.indexOf(b.id)),
    relations: [...relations.values()],
    observations: [...new Map(observations.map((item) => [item.id, item])).values()].slice(0, OBSERVATIONS),
    truncated,
  };
}
