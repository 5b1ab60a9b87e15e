import { clipLine } from "../../../../core/lib/index.ts";
import type { Memory } from "../access.ts";
import { successorFinder } from "../graph/current.ts";
import { lineOf } from "../graph/views.ts";
import { IN_LIST, list, spaceIds } from "../store/entities.ts";
import { dataOf, type Item, itemsWhere } from "../store/items.ts";

const MARK = "<!-- Exported from Chela's memory. -->";
const HEADINGS: Record<Item["kind"], string> = {
  quote: "In their own words",
  fact: "Facts",
  decision: "Decisions",
  observation: "Observations",
  step: "Steps of work",
  said: "Conversations",
};

export const isMarkdownExport = (start: string): boolean => start.trimStart().startsWith(MARK);

/** All that one space may read, as notes for the host's own memory. What was forgotten stays out. */
export function* markdownLines(memory: Memory): Generator<string> {
  const { db } = memory;
  const successorOf = successorFinder(memory);
  const where = `i.space ${IN_LIST} AND kind = ? AND status <> 'deleted' AND data ->> 'deleted' IS NULL
    AND (parent IS NULL OR relation = 'concerns') ORDER BY status <> 'active', at DESC, i.id`;
  yield* [MARK, "", `# Memory of ${clipLine(memory.space, 200)}`];
  for (const [kind, heading] of Object.entries(HEADINGS)) {
    const items = itemsWhere(db, where, list(spaceIds(db, memory.readable)), kind);
    if (items.length > 0) yield* ["", `## ${heading}`, ""];
    for (const item of items) {
      successorOf(item);
      // The host's search takes `lives_in` for one word.
      const fact = item.target && `${item.subject} ${item.relation?.replaceAll("_", " ")} ${item.target}`;
      const text = [fact || item.text, dataOf(item).raw].filter(Boolean).join(" ");
      yield `- ${lineOf({ ...item, text }, text.length)}`;
    }
  }
}
