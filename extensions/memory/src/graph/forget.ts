import { clipLine, type Trace } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import type { Memory } from "../access.ts";
import { sentencesOf, termsOf } from "../search/terms.ts";
import type { Item } from "../store/items.ts";
import { turnOf } from "../turn/state.ts";
import { type Criteria, isTelling, matching, mentioning, retire, write } from "./facts.ts";
import { noteForgotten, wordsOfItem } from "./forgotten.ts";
import { mirrorDecisions } from "./mirror.ts";
import { isSelf } from "./people.ts";

/** What gives an item away in a recalled note. */
export function tracesOf({ relation, target, text }: Item): Trace[] {
  return [relation && target ? [relation, target] : [clipLine(text, 61).replace(/…$/, "")]];
}

/** The name that criteria give, if it stands for everything that was said of it. */
export function nameIn({ subject, target, relation, sessionId, id, words }: Criteria): string | undefined {
  if (words || sessionId || id !== undefined) return words;
  const name = subject && !isSelf(subject) ? !relation && !target && subject : target;
  return name && (isTelling(name) || /^\p{L}{3}$/u.test(name)) ? name : undefined;
}

/** What meets the criteria, and what was only chatted about the name that they give. */
export function itemsNamed(db: Memory["db"], spaces: string[], criteria: Criteria): Item[] {
  const name = nameIn(criteria);
  const about = criteria.relation ? `${name} ${criteria.relation}` : name;
  const chatted = name && about ? mentioning(db, spaces, about).filter(({ capturedIn }) => capturedIn) : [];
  return [...new Map([...matching(db, spaces, criteria), ...chatted].map((item) => [item.id, item])).values()];
}

/** A soft purge: out of the card, search, recall and the notes of earlier turns. Returns what was forgotten. */
export async function forget(
  cx: Cx<"db" | "host" | "sessions" | "upkeep">,
  memory: Memory,
  criteria: Criteria[],
): Promise<Item[]> {
  const { db, scope } = memory;
  const items = await write(memory, () => {
    const found = criteria.flatMap((each) => itemsNamed(db, memory.writable, each));
    const items = [...new Map(found.map((item) => [item.id, item])).values()].filter(
      ({ status }) => status === "active",
    );
    const retold = retire(memory, items);
    const words = criteria.flatMap(({ words }) => words ?? []);
    if (items.length > 0) noteForgotten(db, memory.space, [...words, ...items.map(wordsOfItem)]);
    cx.upkeep.scrubPrompts(db, offeredTraces(memory, [...items, ...retold]));
    return items;
  });
  // The request names what it wants forgotten.
  if (scope.runId) turnOf(cx, scope).hasForgotten = true;
  if (!scope.incognito) mirrorDecisions(cx, scope.agentId);
  return items;
}

function offeredTraces({ db }: Memory, items: Item[]): Trace[] {
  return items
    .filter(({ id }) => db.get("SELECT 1 FROM memory_recalled WHERE item = ?", id))
    .flatMap((item) =>
      item.target ? [[item.text]] : sentencesOf(item.text).flatMap((text) => tracesOf({ ...item, text })),
    )
    .filter(([text = ""]) => isTelling(text) && termsOf(text).length > 1);
}
