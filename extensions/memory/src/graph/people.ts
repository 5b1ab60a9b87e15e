import { isOwners, type Memory } from "../access.ts";
import { entitiesCalled, IN_LIST, list, spaceIds } from "../store/entities.ts";
import { type Item, itemsWhere } from "../store/items.ts";

const SELF_NAMES = ["user", "the user", "owner", "me", "i", "用户", "我"];
const NEWEST = 300;

/** Whether a name is one that models and capture give to the person who writes. */
export const isSelf = (name: string): boolean => SELF_NAMES.includes(name.toLowerCase()) || /^user \S+$/.test(name);

/** Several people write there, so a bare `user` could be any of them. */
export const isCrowd = ({ scope, space }: Memory): boolean => scope.group && space.includes("/chat:");

/** Whom an item of `aboutPeople` is about. Empty where only one person writes. */
export const personOf = (memory: Memory, { subject }: Item): string => (isCrowd(memory) ? subject : "");

/** What the people of this space said of themselves, and what was stored about them. Newest first. */
export function aboutPeople(memory: Memory): Item[] {
  const { db } = memory;
  const spaces = spaceIds(db, [memory.space]);
  const senders = db.all<{ id: number }>(
    "SELECT id FROM memory_entities WHERE space = ? AND key GLOB 'user *' AND key NOT GLOB 'user * *'",
    spaces[0],
  );
  const people = list(
    [...senders, ...(isCrowd(memory) ? [] : entitiesCalled(db, spaces, SELF_NAMES))].map(({ id }) => id),
  );
  const where = `entity ${IN_LIST} AND kind IN ('fact', 'quote', 'observation') AND status = 'active' AND seq IS NULL
    AND (kind = 'fact' OR source IS NULL) ORDER BY changed_at DESC, i.id DESC LIMIT ?`;
  return itemsWhere(db, where, people, NEWEST);
}

/** The subject of what this turn's sender says. */
export function speakerOf(memory: Memory): string {
  return isOwners(memory) || !memory.scope.senderId ? "user" : `user ${memory.scope.senderId}`;
}
