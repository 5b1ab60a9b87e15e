import { type Static, Type } from "@sinclair/typebox";
import { clipLine, DAY_MS, UsageError } from "../../../../core/lib/index.ts";
import { type Cx, oneOf } from "../../../../core/sdk.ts";
import type { Memory } from "../access.ts";
import { contradicts, markEarlier, rivalsOf } from "../graph/current.ts";
import { disagreements } from "../graph/disagreement.ts";
import { erase } from "../graph/erase.ts";
import { fact, store, supersede, write } from "../graph/facts.ts";
import { forget } from "../graph/forget.ts";
import { mirrorDecisions } from "../graph/mirror.ts";
import { aboutPeople, isSelf, personOf } from "../graph/people.ts";
import { MAX_RESULTS, recall } from "../graph/recall.ts";
import { markOutdated } from "../graph/symbols.ts";
import { counts } from "../graph/upkeep.ts";
import { entityView, itemView, relationView } from "../graph/views.ts";
import { IN_LIST, list, spaceIds } from "../store/entities.ts";
import { type Draft, itemsById, itemsWhere, remove, type Saved, type Status } from "../store/items.ts";
import {
  action,
  between,
  Label,
  label,
  Name,
  Names,
  optional,
  Share,
  sharing,
  strict,
  Text,
  Time,
  timeOf,
} from "./action.ts";

const DELETED_KEPT_DAYS = 90;
const CHECKED_FACTS = 50;
const SHOWN_CONFLICTS = 5;
const Flag = optional(Type.Boolean());

export const Triplet = strict({
  subject: Name,
  relation: Name,
  object: Name,
  confidence: optional(Type.Number({ minimum: 0, maximum: 1 })),
  subjectType: optional(Name),
  objectType: optional(Name),
  pinned: Flag,
});

export function draftOfTriplet({ subject, relation, object, objectType, ...rest }: Static<typeof Triplet>): Draft {
  return { ...fact(subject, relation, object), ...rest, targetType: objectType };
}

const TimeRange = strict({
  days: optional(Type.Number({ exclusiveMinimum: 0 })),
  from: optional(Time),
  to: optional(Time),
});

function periodOf({ days, from, to }: Static<typeof TimeRange>, now: number): { from?: number; to?: number } {
  if (days !== undefined && (from ?? to) !== undefined) throw new UsageError("timeRange takes days, or from and to");
  if (days !== undefined) return { from: now - days * DAY_MS };
  const wholeDay = /^\d{4}-\d\d-\d\d$/.test(String(to)) ? DAY_MS - 1 : 0;
  const start = from === undefined ? undefined : timeOf(from, "timeRange.from");
  const end = to === undefined ? undefined : timeOf(to, "timeRange.to") + wholeDay;
  if ((start ?? -Infinity) > (end ?? Infinity)) throw new UsageError("timeRange.from is after timeRange.to");
  return { from: start, to: end };
}

/** What newly committed facts may replace, and where `MEMORY.md` says otherwise. */
function conflictsOf(cx: Cx<"host">, memory: Memory, saved: Saved[]) {
  const items = itemsById(
    memory.db,
    saved.slice(-CHECKED_FACTS).map(({ id }) => id),
  );
  const quotes = items.some(({ subject }) => isSelf(subject))
    ? aboutPeople(memory).filter(({ kind }) => kind === "quote")
    : [];
  const older = items.flatMap((item) => [
    ...rivalsOf(memory, item),
    ...quotes.filter(
      (quote) => isSelf(item.subject) && personOf(memory, quote) === personOf(memory, item) && contradicts(item, quote),
    ),
  ]);
  const mayReplace = [...new Map(older.map(({ id, text }) => [id, { id, text }])).values()]
    .filter(({ id }) => !saved.some((each) => each.id === id))
    .slice(0, SHOWN_CONFLICTS);
  const lines = disagreements(cx, memory, items)
    .slice(0, SHOWN_CONFLICTS)
    .map(({ line }) => `"${clipLine(line.text, 200)}"`);
  const advice = [
    mayReplace.length > 0 &&
      "What this may replace is kept, marked as earlier. If it is no longer true, purge it by id.",
    lines.length > 0 && `MEMORY.md disagrees: ${lines.join(", ")}. Correct it there too.`,
  ];
  return {
    mayReplace: mayReplace.length > 0 ? mayReplace : undefined,
    message: advice.filter(Boolean).join(" ") || undefined,
  };
}

export const factActions = {
  recall: action(
    "memory query",
    {
      queryIntent: optional(Type.String({ maxLength: Text.maxLength })),
      seedEntities: optional(Names),
      depth: between(1, 5),
      limit: between(1, MAX_RESULTS),
      timeRange: optional(TimeRange),
      sessionFilter: optional(Label),
      includeSuperseded: Flag,
      includeArchived: Flag,
    },
    async (memory, { queryIntent: intent, seedEntities: seeds, depth = 2, limit, timeRange = {}, ...params }, cx) => {
      if (!intent?.trim() && !seeds?.length) throw new UsageError("give queryIntent or seedEntities");
      const statuses: Status[] = ["active"];
      if (params.includeSuperseded) statuses.push("superseded");
      if (params.includeArchived) statuses.push("archived");
      const filters = {
        statuses,
        session: label(params.sessionFilter) || undefined,
        ...periodOf(timeRange, memory.now()),
      };
      const { entities, relations, observations, truncated } = recall(memory, {
        intent,
        seeds,
        depth,
        limit,
        ...filters,
      });
      await markOutdated(cx, observations);
      return {
        entities: entities.map(entityView),
        relations: markEarlier(memory, relations).map(relationView),
        observations: observations.map(itemView),
        message: `Found ${relations.length} relations and ${observations.length} observations.${truncated ? " There are more: narrow the query." : ""}`,
      };
    },
  ),

  commit: action(
    "memory update",
    {
      triplets: Type.Array(Triplet, { minItems: 1, maxItems: 1000 }),
      sessionId: optional(Label),
      turnId: optional(Label),
      share: Share,
    },
    async (memory, { triplets, sessionId, turnId, share }, cx) => {
      const [target, origin] = [sharing(memory, share), { session: label(sessionId), turn: label(turnId) }];
      const saved = await write(memory, () =>
        triplets.map((each) => store(target, { ...draftOfTriplet(each), ...origin })),
      );
      const createdRelations = saved.filter(({ created }) => created).length;
      const createdEntities = saved.reduce((total, each) => total + each.createdEntities, 0);
      return {
        createdEntities,
        createdRelations,
        strengthened: saved.length - createdRelations,
        ...conflictsOf(cx, target, saved),
      };
    },
  ),

  purge: action(
    "memory update",
    {
      criteria: strict({
        subject: optional(Name),
        target: optional(Name),
        relation: optional(Name),
        sessionId: optional(Label),
        id: optional(Type.Integer()),
        words: optional(Name),
      }),
      mode: optional(oneOf(["soft", "hard", "supersede"])),
      newRelation: optional(strict({ relation: optional(Name), target: Name })),
    },
    async (memory, { mode = "soft", newRelation, ...params }, cx) => {
      const criteria = { ...params.criteria, sessionId: label(params.criteria.sessionId) };
      if ((mode === "supersede") !== Boolean(newRelation))
        throw new UsageError('newRelation and mode "supersede" go together');
      if (mode === "hard") return { ...(await erase(cx, memory, [criteria])), mode };
      if (!newRelation) return { deleted: (await forget(cx, memory, [criteria])).length, mode };
      const deleted = await write(memory, () => supersede(memory, criteria, newRelation));
      mirrorDecisions(cx, memory.scope.agentId);
      return {
        deleted,
        mode,
        message: deleted === 0 ? "Nothing was replaced. To add the fact, use commit." : undefined,
      };
    },
  ),

  introspect: action("memory query", {}, (memory) => {
    const { entities, facts, observations, decisions } = counts(memory);
    const sessionId = memory.scope.sessionKey;
    return {
      entityCount: entities,
      relationCount: facts,
      observationCount: observations,
      decisionCount: decisions,
      sessionId,
    };
  }),

  archive: action("memory update", { days: optional(Type.Number({ minimum: 0 })) }, (memory, { days = 30 }) => {
    const { now, db } = memory;
    // The time of the change stays, and a deleted relation is marked, so that `cleanup` still finds it.
    const sql = `UPDATE memory_items SET status = 'archived', data = iif(status = 'deleted', '{"deleted":true}', data)
      WHERE space ${IN_LIST} AND kind = 'fact' AND status IN ('deleted', 'superseded') AND changed_at <= ?`;
    return write(memory, () => ({
      archived: db.run(sql, list(spaceIds(db, memory.writable)), now() - days * DAY_MS).changes,
    }));
  }),

  cleanup: action("memory update", { dry_run: Flag }, (memory, { dry_run = true }) =>
    write(memory, () => {
      const { now, db } = memory;
      const spaces = list(spaceIds(db, memory.writable));
      const where = `i.space ${IN_LIST} AND (status = 'deleted' OR data ->> 'deleted') AND changed_at < ?`;
      const items = itemsWhere(db, where, spaces, now() - DELETED_KEPT_DAYS * DAY_MS);
      const ids = list(items.map(({ id }) => id));
      const unused = (end: string): string =>
        `NOT EXISTS (SELECT 1 FROM memory_items WHERE ${end} = e.id AND id NOT ${IN_LIST})`;
      const sql = `SELECT id, name FROM memory_entities e WHERE space ${IN_LIST} AND ${unused("entity")} AND ${unused("object")}`;
      const orphans = db.all<{ id: number; name: string }>(sql, spaces, ids, ids);
      if (!dry_run) {
        remove(db, items);
        db.run(`DELETE FROM memory_entities WHERE id ${IN_LIST}`, list(orphans.map(({ id }) => id)));
      }
      const details = [...items.map(({ text }) => text), ...orphans.map(({ name }) => name)].slice(0, 20);
      return { deleted_relations: items.length, deleted_entities: orphans.length, dry_run, details };
    }),
  ),
};
