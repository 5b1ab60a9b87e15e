// Which of two things that were both stored is the current one. Worked out on reading, so it holds for imports too.

import type { Memory } from "../access.ts";
import { RELATIVE as ZH_RELATIVE } from "../card/chinese.ts";
import { RELATIVE } from "../card/english.ts";
import { queryTermsOf } from "../search/terms.ts";
import { type Item, itemsById, relationKey } from "../store/items.ts";
import { aboutPeople, isCrowd, isSelf, personOf } from "./people.ts";

/** A relation with more values than this is a list. */
const MOST_RIVALS = 5;
/** Relations to which a second value adds. To call the first allergy "earlier" would mislead. */
const ADDS_UP =
  /\b(?:allerg|intoleran|(?:dis)?like|love|hate|enjoy|avoid|know|own|use|speak|play|eat|take|want|need|visit|attend|met\b|depend|contain|includ|defin|friend|child|kid|son\b|daughter|sibling|brother|sister|parent|pet|hobb|interest|skill|condition|diagnos|suffer|medic|member|prefer(?:s|ence)?$|works with)|^(?:has|have|is|is a|can|cannot)$|过敏|喜欢|讨厌|爱好|认识|拥有|使用|不吃|患有|孩子|女儿|儿子|朋友|^[有是会]$/;
/** What a person has one of at a time, however it is put. */
const SLOTS = {
  home: /\b(?:(?:lives?|living|resides?|based) (?:in|at|near)|(?:moved|relocated) (?:back )?(?:from \S+ )?to)\b|\b(?:home|location|city|residence)\W*:|住在|家住|(?<!老)家在|搬家?[到去来]|定居|居住/i,
  employer: /\b(?:works?|working|employed) (?:at|for|by)\b|\bemployer\b|在.{1,14}(?:工作|上班)|就职/i,
  age: /\b(?:(?:am|is|i'm) \d{1,3}(?: years old|$)|age \d)|\d岁/i,
};
const WHOSE = new RegExp(`^(?:my|our) (?:\\w+ )?(${RELATIVE})\\b|^我们?的?(${ZH_RELATIVE})`, "i");
const ATTRIBUTE = /^(?:my|our) (?:new )?([\w' -]{2,40}?) is (?=\p{Lu}|\d|called|named|now)|^我们?的(.{1,8}?)[是叫]/iu;
const ENDED = /\b(?:no longer|any ?more|quit|stopped|gave up)\b|不再|戒|不.{1,8}了/i;

/** The same expression as in the index `memory_items_relation`. */
const spelled = (sql: string): string => `lower(replace(replace(${sql}, '_', ' '), '-', ' '))`;
export const addsUp = ({ relation }: Item): boolean => ADDS_UP.test(relationKey(relation ?? ""));
const whoseOf = (text: string): string => WHOSE.exec(text)?.slice(1).join("").toLowerCase() ?? "";

/** What a statement about a person settles, such as their home or their sister's. */
export function slotOf(statement: string): string | undefined {
  const text = statement.replaceAll("_", " ");
  const slot = Object.entries(SLOTS).find(([, form]) => form.test(text))?.[0];
  if (slot) return `${whoseOf(text)} ${slot}`;
  return whoseOf(text) ? undefined : ATTRIBUTE.exec(text)?.slice(1).join("").toLowerCase();
}

/** The words of a statement that fill its slot. */
export function fillerOf({ target, text }: Item): string[] {
  const form = [...Object.values(SLOTS), ATTRIBUTE].find((each) => each.test(text));
  const [value = ""] =
    (form &&
      text
        .split(form)
        .at(-1)
        ?.split(/[,;，]/)) ||
    [];
  const names = value.match(/\p{Lu}\p{L}*(?:\.? \p{Lu}\p{L}*)*/u)?.[0];
  return names && !target ? queryTermsOf(names) : queryTermsOf(target ?? (value || text)).slice(0, 1);
}

/** The other active values of a fact's relation that it may replace or be replaced by. Newest first. */
export function rivalsOf(memory: Memory, item: Item): Item[] {
  if (item.kind !== "fact" || item.parent || addsUp(item)) return [];
  if (isCrowd(memory) && item.subject.toLowerCase() === "user") return [];
  const sql = `SELECT id FROM memory_items INDEXED BY memory_items_relation WHERE entity = ? AND kind = 'fact'
    AND status = 'active' AND ${spelled("relation")} = ${spelled("?")} AND id <> ? LIMIT ${MOST_RIVALS}`;
  const ids = memory.db.all<{ id: number }>(sql, item.entity, item.relation, item.id).map(({ id }) => id);
  if (ids.length === 0 || ids.length === MOST_RIVALS) return [];
  const cameTogether = (other: Item): boolean =>
    Boolean((item.turn && other.turn === item.turn) || (item.source && other.source === item.source));
  return itemsById(memory.db, ids)
    .filter((other) => !cameTogether(other))
    .sort((a, b) => (isNewer(a, b) ? -1 : 1));
}

const isNewer = (a: Item, b: Item): boolean => (a.changedAt - b.changedAt || a.id - b.id) > 0;

/** Whether two statements about one person cannot both be current. */
export function contradicts(newer: Item, older: Item): boolean {
  if ((newer.turn && newer.turn === older.turn) || whoseOf(newer.text) !== whoseOf(older.text)) return false;
  const told = queryTermsOf(older.text);
  if (ENDED.test(newer.text)) {
    const ended = queryTermsOf(newer.text.replace(/\b(?:no longer|any ?more|quit|stopped|gave up)\b|不再|戒/gi, " "));
    return !ENDED.test(older.text) && told.includes(ended.at(-1) ?? "");
  }
  const slot = slotOf(newer.text);
  return slot !== undefined && slot === slotOf(older.text) && !fillerOf(newer).every((term) => told.includes(term));
}

/** Marks an item that something newer contradicts, and returns that. Made once for a list of items. */
export function successorFinder(memory: Memory): (item: Item) => Item | undefined {
  let personal: Item[] | undefined;
  const newerThan = (item: Item): Item | undefined => {
    const [rival] = rivalsOf(memory, item);
    if (rival && isNewer(rival, item)) return rival;
    if (!isSelf(item.subject) || (item.kind !== "said" && item.seq !== null)) return undefined;
    personal ??= aboutPeople(memory);
    const own = personal.filter((each) => personOf(memory, each) === personOf(memory, item));
    const told = item.kind === "said" ? own.filter(({ kind, turn }) => kind === "quote" && turn === item.turn) : [item];
    return own.find((each) => told.some((old) => isNewer(each, old) && contradicts(each, old)));
  };
  return (item) => {
    const newer = item.status === "active" ? newerThan(item) : undefined;
    item.earlier = newer !== undefined;
    return newer;
  };
}

/** The same entries, each led by what has since replaced it. */
export function newerFirst<T>(
  memory: Memory,
  entries: readonly T[],
  itemOf: (entry: T) => Item,
  entryFor: (newer: Item, older: T) => T,
): T[] {
  const successorOf = successorFinder(memory);
  const known = new Map(entries.map((entry) => [itemOf(entry).id, entry]));
  const ordered = new Map<number, T>();
  const add = (entry: T): void => {
    const item = itemOf(entry);
    if (ordered.has(item.id)) return;
    const newer = successorOf(item);
    if (newer && isNewer(newer, item)) add(known.get(newer.id) ?? entryFor(newer, entry));
    ordered.set(item.id, entry);
  };
  for (const entry of entries) add(entry);
  return [...ordered.values()];
}

/** Marks those of the items that something newer contradicts, in place. */
export function markEarlier(memory: Memory, items: Item[]): Item[] {
  items.forEach(successorFinder(memory));
  return items;
}
