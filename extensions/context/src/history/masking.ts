// The host masks what looks like a secret as it stores a message, such as `apiKey = await …` in a write. The model saw
// it unmasked, so the thinking that followed is bound to a history that the next turn no longer has.
import { unbound } from "./entries.ts";
import { callsOf, type Message, readableText } from "./messages.ts";
import type { Session } from "./session.ts";

/** The host writes `***`, or keeps both ends around `…`. Nothing is bound to a closing answer, and Chela adds to those. */
function masksIn(message: Message): number {
  const isClosing = message.role === "assistant" && callsOf(message).length === 0;
  return isClosing ? 0 : (readableText(message).match(/\*\*\*|…/g)?.length ?? 0);
}

/** Takes a message of the running attempt, as its model has it. */
export function noteUnmasked(session: Session, message: Message): void {
  if (session.unmasked) session.unmasked.masks += masksIn(message);
}

/** Call it as an attempt begins, once the last one's messages are among the entries. */
export function unsignIfMasked(session: Session): void {
  const { entries, unmasked } = session;
  session.unmasked = { after: entries.at(-1)?.key, masks: 0 };
  if (!unmasked) return;
  const from = entries.findIndex(({ key }) => key === unmasked.after) + 1;
  const stored = entries.slice(from).flatMap(({ messages }) => messages);
  if (stored.reduce((sum, message) => sum + masksIn(message), 0) > unmasked.masks)
    session.entries = entries.map((entry, at) => (at < from ? entry : unbound(entry)));
}
