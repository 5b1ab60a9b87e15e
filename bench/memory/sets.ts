import { type Conversation, conversations, entriesOf, TUNED } from "./conversations.ts";
import { VARIANTS } from "./variants.ts";

export const SETS = [...Object.keys(VARIANTS), "observations"];

/** One conversation as a set has it. Its filler comes from the others on its own side of the split. */
export function* casesOf(
  set: string,
): Generator<ReturnType<typeof entriesOf> & Pick<Conversation, "questions"> & { heldOut: boolean }> {
  const all = conversations();
  for (const [i, original] of all.entries()) {
    const others = all.filter((_, j) => j !== i && j < TUNED === i < TUNED);
    const conversation = VARIANTS[set]?.(original, others) ?? original;
    const entries = entriesOf(conversation, set === "observations" ? set : "turns");
    yield { ...entries, questions: conversation.questions, heldOut: i >= TUNED };
  }
}
