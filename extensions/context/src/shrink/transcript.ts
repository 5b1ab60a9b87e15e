import { type Entry, shown } from "../history/entries.ts";
import { callsOf, imagesIn, type Message, stringsIn, wordsOf } from "../history/messages.ts";

function messageText(message: Message): string {
  const calls = callsOf(message).flatMap(({ name, args }) => [
    `--- call ${name}`,
    ...Object.entries(args).map(([key, value]) => `${key}: ${stringsIn(value).join("\n")}`),
  ]);
  const heading = message.role === "toolResult" ? `--- result of ${message.toolName}` : `=== ${message.role}`;
  const images = imagesIn(message) ? `[${imagesIn(message)} image(s), kept in the host's transcript]` : "";
  return [heading, wordsOf(message), images, ...calls].filter(Boolean).join("\n");
}

/** Entries as plain lines for the archive, where they are searched and fetched. */
export function transcriptOf(entries: readonly Entry[]): string {
  // All who share the conversation can read its archive.
  const common = entries.map((entry) => ({
    ...entry,
    note: undefined,
    shortArgs: undefined,
    withheld: entry.recalled,
  }));
  return common.flatMap(shown).map(messageText).join("\n");
}
