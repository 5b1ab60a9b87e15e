import { join } from "node:path";
import type { Cx } from "../../../../core/sdk.ts";
import { isOwners, type Memory } from "../access.ts";
import { queryTermsOf, termsOf } from "../search/terms.ts";
import { spaceIds } from "../store/entities.ts";
import { type Item, itemsWhere } from "../store/items.ts";
import { addsUp, fillerOf, slotOf } from "./current.ts";
import { isSelf } from "./people.ts";

const READ_LINES = 1000;
/** A line of notes is about its owner unless it starts with someone else. */
const ABOUT_OWNER =
  /^\W*(?:(?:the )?(?:user|owner)|i|we|my|he|she|they|lives?|works?|based|moved|home|location|city|employer|age)\b(?!'s)|^\W*(?:用户|我|住|家|在)/i;

export interface Disagreement {
  item: Item;
  /** The line of `MEMORY.md`. */
  line: Item;
}

/** The lines of the host's `MEMORY.md`, which is in the prompt, that give one of these facts another value. */
export function disagreements({ host }: Cx<"host">, memory: Memory, items: readonly Item[]): Disagreement[] {
  const current = items.filter(({ kind, earlier }) => (kind === "fact" || kind === "quote") && !earlier);
  if (!isOwners(memory) || current.length === 0) return [];
  const { db, scope } = memory;
  const where = `i.id IN (SELECT item FROM memory_source_items l JOIN memory_sources f ON f.id = l.source
    WHERE f.space = ? AND path = ? LIMIT ${READ_LINES})`;
  const path = join(host.agents.workspaceOf(scope.agentId), "MEMORY.md");
  const lines = itemsWhere(db, where, spaceIds(db, [memory.space])[0], path).map((line) => {
    const terms = new Set(termsOf(`${line.subject} ${line.text}`));
    return { line, has: (words: string[]) => words.length > 0 && words.every((word) => terms.has(word)) };
  });
  return current.flatMap((item) => {
    const [slot, value] = [slotOf(item.text), fillerOf(item)];
    const [subject, relation] = [queryTermsOf(item.subject), addsUp(item) ? [] : queryTermsOf(item.relation ?? "")];
    const names = lines.flatMap(({ line }) => /^\W*name\W*:\W*(\p{L}+)/iu.exec(line.text)?.[1] ?? []);
    const isAboutOwner = ({ text }: Item): boolean =>
      ABOUT_OWNER.test(text) || names.some((name) => text.startsWith(name));
    const onTopic = lines.filter(({ line, has }) => {
      const isSameSubject = isSelf(item.subject) ? isAboutOwner(line) : has(subject);
      return isSameSubject && (has(relation) || (slot !== undefined && slot === slotOf(line.text)));
    });
    const [first] = onTopic;
    return first && value.length > 0 && !onTopic.some(({ has }) => has(value)) ? { item, line: first.line } : [];
  });
}
