import { isOwners, type Memory, ownerSpace, sharedSpace } from "../access.ts";
import type { Item } from "../store/items.ts";
import { active } from "./facts.ts";

export const PERSONA_SUBJECT = "AI";

/** The persona is shared with all of an agent's chats. The owner also sees, and clears, private facts about `AI`. */
export function personaOf(memory: Memory): Item[] {
  const { agentId } = memory.scope;
  const spaces = [sharedSpace(agentId), ...(isOwners(memory) ? [ownerSpace(agentId)] : [])];
  const facts = active(memory.disk, spaces, { subject: PERSONA_SUBJECT }).filter(({ kind }) => kind === "fact");
  return facts.sort((a, b) => a.id - b.id);
}
