import { asRecord, asString } from "../../core/lib/index.ts";
import { leavesOf, type ModelMessage } from "../../scripts/rig/model.ts";

const IDENTIFIER = /[A-Za-z_][A-Za-z0-9_]{5,}/g;
const CODE_LIKE = /[a-z][A-Z]|[A-Za-z0-9]_[A-Za-z0-9]|[A-Za-z][0-9]/;
const PATH = /[\w.@-]+(?:\/[\w.@-]+)+/g;

/** Something that a tool call uses and that occurred earlier. All of its parts are needed. */
export interface Fact {
  kind: "path" | "identifier" | "edit";
  parts: string[];
}

export interface Readable {
  text: string;
  identifiers?: Set<string>;
}

export const readable = (text: string): Readable => ({ text });
export const squash = (text: string): string => text.replace(/\s+/g, " ").trim();

export function holds(messages: readonly Readable[], kind: Fact["kind"], part: string): boolean {
  const has = (message: Readable): boolean => {
    if (kind !== "identifier") return message.text.includes(part);
    message.identifiers ??= new Set(message.text.match(IDENTIFIER));
    return message.identifiers.has(part);
  };
  return messages.findLastIndex(has) >= 0;
}

export function neededFacts({ toolCalls }: ModelMessage, history: readonly Readable[]): Fact[] {
  const facts = new Map<string, Fact>();
  const add = (kind: Fact["kind"], texts: string[]): void => {
    const parts = texts.filter((text) => holds(history, kind, text));
    if (parts.length > 0) facts.set([kind, ...texts].join("\0"), { kind, parts });
  };
  for (const { arguments: args = {} } of toolCalls) {
    const inCommand = (asString(args.command)?.match(PATH) ?? []).filter((path) => path !== "dev/null");
    for (const path of [asString(args.path) ?? "", ...inCommand]) {
      const tail = path.split("/").filter(Boolean).slice(-2).join("/");
      if (tail.length >= 6 && tail !== "workspace/project") add("path", [tail]);
    }
    for (const word of new Set(leavesOf(args).join("\n").match(IDENTIFIER)))
      if (CODE_LIKE.test(word)) add("identifier", [word]);
    for (const edit of Array.isArray(args.edits) ? args.edits : []) {
      const lines = (asString(asRecord(edit).oldText) ?? "").split("\n").map((line) => line.trim());
      add(
        "edit",
        lines.filter((line) => line.length >= 12),
      );
    }
  }
  return [...facts.values()];
}
