import { Type } from "@sinclair/typebox";
import { clipLine, DAY_MS } from "../../../../core/lib/index.ts";
import type { Memory } from "../access.ts";
import { fact, store, write } from "../graph/facts.ts";
import { recall } from "../graph/recall.ts";
import { isoOf, pathOf, relationView } from "../graph/views.ts";
import { queryTermsOf } from "../search/terms.ts";
import { entitiesNamedIn, IN_LIST, list, spaceIds } from "../store/entities.ts";
import { clean, dataOf, type Item, itemsById, itemsWhere } from "../store/items.ts";
import { action, between, Label, Names, optional, Text } from "./action.ts";

const RECENT_DAYS = 7;
const CHAIN_NODES = 100;
const SUMMARY_SENTENCES = 3;
const NAME = /`([^`\n]{2,60})`|[“「《]([^”」》\n]{2,30})[”」》]|\b([A-Z][\w-]{1,40}(?: [A-Z][\w-]{1,40}){0,3})/g;
const VERB =
  /^ ?(is|uses|owns|likes|prefers|needs|manages|leads|(?:works|lives|runs|depends) (?:at|in|on)|是|使用|喜欢|住在|负责) ?$/;

/** The names in a sentence, and the relations that a plain verb between two of them states. */
function read(sentence: string): { names: string[]; relations: [string, string, string][] } {
  const found = [...sentence.matchAll(NAME)]
    .map((match) => ({
      name: match[1] ?? match[2] ?? match[3] ?? "",
      start: match.index,
      end: match.index + match[0].length,
    }))
    .filter(({ name }) => queryTermsOf(name.toLowerCase()).length > 0 || /^[A-Z]{2,}$/.test(name));
  const relations = found.slice(1).flatMap((object, i): [string, string, string][] => {
    const verb = VERB.exec(sentence.slice(found[i]?.end, object.start))?.[1];
    return verb && !/[?？]$/.test(sentence) ? [[found[i]?.name ?? "", verb.replace(" ", "_"), object.name]] : [];
  });
  return { names: found.map(({ name }) => name), relations };
}

function stepsOf({ db, space }: Memory, session: string | number, order: string, ...values: unknown[]): Item[] {
  const where = `i.space = ? AND session = ? AND kind = 'step' AND status = 'active' ${order}`;
  return itemsWhere(db, where, spaceIds(db, [space])[0], String(session), ...values);
}

function stepView(item: Item) {
  const { turn_id, summary, key_facts } = dataOf(item);
  return { id: item.id, turn_id, summary, key_facts, created_at: isoOf(item.at) };
}

export const workingActions = {
  context_rewrite: action(
    "memory update",
    { context: Text, maxEntities: between(1, 100), summary: optional(Text) },
    (memory, { context, maxEntities = 20, summary: given }) => {
      const sentences = clean(context)
        .split(/\n+|(?<=[.!?]) +|(?<=[。！？])/)
        .map((text) => ({ text, ...read(text) }));
      const known = entitiesNamedIn(memory.db, spaceIds(memory.db, [memory.space]), context).map(({ name }) => name);
      const mentions = Map.groupBy([...sentences.flatMap(({ names }) => names), ...known], (name) => name);
      const names = [...mentions]
        .sort((a, b) => b[1].length - a[1].length)
        .slice(0, maxEntities)
        .map(([name]) => name);
      const relations = sentences
        .flatMap((each) => each.relations)
        .filter(([from, , to]) => names.includes(from) && names.includes(to));
      const richest = sentences.toSorted((a, b) => b.names.length - a.names.length).slice(0, SUMMARY_SENTENCES);
      const summary =
        given ?? clipLine(sentences.flatMap((each) => (richest.includes(each) ? each.text : [])).join(" "), 600);
      return write(memory, () => {
        const subject = `Summary: ${clipLine(summary, 60)}`;
        const { id } = store(memory, { kind: "observation", subject, subjectType: "summary", text: summary });
        for (const name of names) store(memory, { ...fact(subject, "mentions", name), confidence: 0.5, parent: id });
        for (const relation of relations) store(memory, { ...fact(...relation), confidence: 0.6 });
        return {
          extractedEntities: names.length,
          extractedRelations: relations.length,
          summary,
          compressed: summary.length < context.length,
        };
      });
    },
  ),

  working_memory_chain: action(
    "memory query",
    { maxDepth: between(1, 5), recentOnly: optional(Type.Boolean()) },
    (memory, { maxDepth = 3, recentOnly = true }) => {
      const from = recentOnly ? memory.now() - RECENT_DAYS * DAY_MS : undefined;
      const where = `i.space ${IN_LIST} AND kind = 'fact' AND status = 'active' AND at >= ? ORDER BY at DESC, i.id DESC LIMIT 10`;
      const latest = itemsWhere(memory.db, where, list(spaceIds(memory.db, [memory.space])), from ?? -Infinity);
      const { entities, relations } = recall(memory, {
        seeds: latest.map(({ subject }) => subject),
        depth: maxDepth,
        from,
      });
      return { chain: relations.map(relationView), entityCount: entities.length };
    },
  ),

  task_node_create: action(
    "memory update",
    { session_id: Label, turn_id: Label, summary: Text, key_facts: Names, raw_context: optional(Text) },
    (memory, { session_id, turn_id, raw_context, ...params }) =>
      write(memory, () => {
        const [summary, key_facts, session] = [clean(params.summary), params.key_facts.map(clean), String(session_id)];
        const [last] = stepsOf(memory, session, "ORDER BY i.id DESC LIMIT 1");
        const { id } = store(memory, {
          kind: "step",
          subject: `Session ${session}`,
          subjectType: "session",
          text: [summary, ...key_facts].join("\n"),
          session,
          turn: String(turn_id),
          identity: String(turn_id),
          data: { turn_id, summary, key_facts, raw: raw_context && clean(raw_context) },
        });
        const archived_path = raw_context ? itemsById(memory.db, [id]).map(pathOf)[0] : null;
        return { node_id: id, chain_linked: last !== undefined && last.id !== id, archived_path };
      }),
  ),

  task_node_get_recent: action(
    "memory query",
    { session_id: Label, limit: between(1, 100) },
    (memory, { session_id, limit = 5 }) =>
      stepsOf(memory, session_id, "ORDER BY i.id DESC LIMIT ?", limit).map(stepView),
  ),

  task_node_get_chain: action(
    "memory query",
    { session_id: Label, from_node_id: optional(Label) },
    (memory, { session_id, from_node_id = 0 }) => {
      const nodes = stepsOf(memory, session_id, "AND i.id >= ? ORDER BY i.id LIMIT ?", from_node_id, CHAIN_NODES).map(
        stepView,
      );
      return { nodes, relations: nodes.slice(1).map(({ id }, i) => ({ from: nodes[i]?.id, to: id, type: "NEXT" })) };
    },
  ),
};
