import type { Memory } from "../access.ts";
import { LASTS } from "../card/form.ts";
import { sentencesOf } from "../search/terms.ts";
import { type Draft, type Item, itemsById } from "../store/items.ts";
import { contradicts } from "./current.ts";
import { fact, mentioning, replace, retire, store, write } from "./facts.ts";
import { aboutPeople, isCrowd, speakerOf } from "./people.ts";

export interface Correction {
  old: Item[];
  now: Item[];
}

/** Puts `right` for `wrong` in what is stored. Past messages keep their words, and are no longer offered. */
export function correctWords(memory: Memory, wrong: string, right: string): Promise<Correction> {
  const { db } = memory;
  const spaced = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]";
  const edge = (at: number, look: string): string =>
    new RegExp(spaced, "u").test(wrong.at(at) ?? "") ? `(?${look}${spaced})` : "";
  const pattern = new RegExp(`${edge(0, "<!")}${wrong.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}${edge(-1, "!")}`, "giu");
  const put = (text: string): string => text.replace(pattern, () => right);
  const draftOf = (item: Item): Draft => {
    const { kind, subject, relation, target, text, priority } = item;
    if (target) return fact(put(subject), relation ?? "", put(target));
    const data = item.data
      ? JSON.parse(item.data, (_, value) => (typeof value === "string" ? put(value) : value))
      : undefined;
    return { kind, subject: put(subject), text: put(text), priority, data };
  };
  return write(memory, () => {
    const done: Correction = { old: [], now: [] };
    for (const space of memory.writable) {
      const found = mentioning(db, [space], wrong).filter(
        (item) => item.status === "active" && !item.parent && put(item.text) !== item.text,
      );
      const stated = found.filter(({ kind }) => kind !== "said");
      for (const item of stated) {
        const draft = draftOf(item);
        replace({ ...memory, space }, [item], draft);
        done.now.push(
          ...itemsById(
            db,
            itemsById(db, [item.id]).flatMap(({ supersededBy }) => supersededBy ?? []),
          ),
        );
      }
      // What was only chatted has no statement to correct, so its sentence becomes one.
      const [said] = stated.length > 0 ? [] : found.filter(({ subject }) => subject !== "assistant").slice(-1);
      if (said) {
        const text = sentencesOf(said.text)
          .filter((each) => put(each) !== each)
          .map(put)
          .join(" ");
        const { id } = store({ ...memory, space }, { kind: "said", subject: said.subject, text });
        done.now.push(...itemsById(db, [id]));
        done.old.push(said);
      }
      if (done.now.length > 0)
        for (const { id, kind } of found)
          if (kind === "said") db.run("UPDATE memory_items SET outdated = 1 WHERE id = ?", id);
      done.old.push(...stated);
    }
    return done;
  });
}

/** Puts a sentence on the sender's card, in any language, in place of what it contradicts. */
export function correctCard(memory: Memory, text: string): Promise<Correction> {
  const subject = speakerOf(memory);
  return write(memory, () => {
    const { id } = store(memory, { kind: "quote", subject, text, priority: "high", data: { lasts: LASTS.state } });
    const now = itemsById(memory.db, [id]);
    const old = aboutPeople(memory).filter(
      (item) =>
        item.id !== id &&
        (!isCrowd(memory) || item.subject === subject) &&
        now.some((each) => contradicts({ ...each, turn: null }, item)),
    );
    retire(memory, old, id);
    return { old, now };
  });
}
