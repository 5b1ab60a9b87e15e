import type { Database } from "../../../../core/lib/index.ts";
import { dataOf, type Item, itemsById } from "../store/items.ts";
import type { Hit } from "./signals.ts";

/** What was picked out of a message: a decision or a line of the card. */
function extractOf(item: Item): string | undefined {
  if (item.kind === "decision") return String(dataOf(item).decision);
  return item.kind === "quote" ? item.text : undefined;
}

/** One hit for one thing: a decision stands for its links, and an extract for the message that adds nothing to it. */
export function distinct(db: Database, hits: Hit[]): Hit[] {
  const extracts = hits.flatMap((hit) => {
    const text = extractOf(hit.item);
    return text ? { hit, text } : [];
  });
  const standIn = (hit: Hit): Hit => {
    const { item, matched } = hit;
    const [parent] = item.parent && item.kind === "fact" ? itemsById(db, [item.parent]) : [];
    if (parent?.kind === "decision")
      return { ...(hits.find((each) => each.item.id === parent.id) ?? hit), item: parent };
    if (item.kind !== "said") return hit;
    const covers = (other: Hit): boolean =>
      matched.filter((term) => !other.matched.includes(term)).length <=
      Number(other.item.kind === "decision" && matched.length > 1);
    return extracts.find((each) => item.text.includes(each.text) && covers(each.hit))?.hit ?? hit;
  };
  const kept = new Map<number | string, Hit>();
  for (const hit of hits) {
    const chosen = standIn(hit);
    const { id, kind, subject, text } = chosen.item;
    const key = kind === "said" ? `${subject} ${text}` : id;
    if (!kept.has(key)) kept.set(key, { ...chosen, score: hit.score });
  }
  return [...kept.values()];
}
