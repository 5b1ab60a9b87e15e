import { type Static, Type } from "@sinclair/typebox";
import { oneOf } from "../../../../core/sdk.ts";
import { isOwners } from "../access.ts";
import { recordDecision } from "../graph/decisions.ts";
import { store, write } from "../graph/facts.ts";
import { lookUp } from "../graph/lookup.ts";
import { mirrorDecisions } from "../graph/mirror.ts";
import { anchorOf } from "../graph/symbols.ts";
import { isoOf, itemView } from "../graph/views.ts";
import { rank, search } from "../search/search.ts";
import { IN_LIST, list, spaceIds } from "../store/entities.ts";
import { type Draft, dataOf, itemsWhere, PRIORITIES } from "../store/items.ts";
import { turnOf } from "../turn/state.ts";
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

export const Observation = strict({
  entity: Name,
  text: Text,
  type: optional(Name),
  file: optional(Name),
  at: optional(Time),
  session: optional(Label),
  ref: optional(Label),
  priority: optional(oneOf(PRIORITIES)),
  pinned: optional(Type.Boolean()),
});

export function draftOfObservation({
  entity,
  text,
  type,
  priority,
  pinned,
  ...given
}: Static<typeof Observation>): Draft {
  const [session, ref] = [label(given.session), label(given.ref)];
  const at = given.at === undefined ? undefined : timeOf(given.at, "at");
  const place = { at, session, ref, threaded: session !== undefined, identity: [at, session, ref] };
  return { kind: "observation", subject: entity, subjectType: type, text, priority, pinned, ...place };
}

export const observationActions = {
  observe: action(
    "memory update",
    { items: Type.Array(Observation, { minItems: 1, maxItems: 10_000 }), share: Share },
    async (memory, { items, share }, cx) => {
      const target = sharing(memory, share);
      const drafts: Draft[] = [];
      for (const item of items) {
        const anchor = await anchorOf(cx, memory.scope.project, item);
        drafts.push({ ...draftOfObservation(item), data: anchor && { anchor } });
      }
      const saved = await write(memory, () => drafts.map((draft) => store(target, draft)));
      const created = saved.filter((each) => each.created).length;
      return { created, strengthened: saved.length - created };
    },
  ),

  decide: action(
    "memory update",
    { decision: Name, alternatives: optional(Names), reasoning: optional(Text), about: optional(Names), share: Share },
    async (memory, { share, ...decision }, cx) => {
      const id = await write(memory, () => recordDecision(sharing(memory, share), decision));
      if (memory.scope.runId) turnOf(cx, memory.scope).hasDecided = true;
      if (isOwners(memory)) mirrorDecisions(cx, memory.scope.agentId);
      return { status: "success", id };
    },
  ),

  decisions: action(
    "memory query",
    { query: optional(Text), sessionFilter: optional(Label), limit: between(1, 100) },
    (memory, { query, sessionFilter, limit = 20 }) => {
      const where = `i.space ${IN_LIST} AND kind = 'decision' AND status = 'active' ORDER BY at DESC, i.id DESC`;
      const items = query
        ? rank(memory, query).hits.flatMap(({ item, coverage }) =>
            item.kind === "decision" && coverage > 0 ? item : [],
          )
        : itemsWhere(memory.db, where, list(spaceIds(memory.db, memory.readable)));
      const decisions = items
        .filter(({ session }) => sessionFilter === undefined || session === label(sessionFilter))
        .slice(0, limit)
        .map((item) => ({
          id: item.id,
          ...dataOf(item),
          transcript: undefined,
          session: item.session,
          at: isoOf(item.at),
        }));
      return { decisions, count: decisions.length };
    },
  ),

  memory_search: action(
    "memory query",
    { query: Text, limit: between(1, 50), corpus: optional(oneOf(["memory", "wiki", "all"])) },
    async (memory, { query, limit = 10 }, cx) => {
      const results = (await search(cx, memory, query, limit)).map(({ item }) => itemView(item));
      return { results, count: results.length };
    },
  ),

  memory_get: action(
    "memory query",
    { path: Name, fromLine: optional(Type.Integer({ minimum: 1 })), lines: between(1, 500) },
    async (memory, { path, fromLine, lines }, cx) => {
      const content = await lookUp(cx, memory, path, fromLine, lines);
      if (content === undefined)
        throw new Error(`Nothing is stored at "${path}". Give graph/ID from a search, or an entity's name.`);
      return { content, path };
    },
  ),
};
