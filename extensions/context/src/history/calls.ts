import { asString, clipLine } from "../../../../core/lib/index.ts";
import type { CallFacts } from "../../../../core/sdk.ts";
import { type Call, stringsIn } from "./messages.ts";

const SEARCH_COMMAND = /^\s*(?:cd [^;&|]+&&\s*)?(?:rg|grep|git grep|find|fd|ls|ag|Select-String)\b/;

export type OutputKind = "read" | "search" | "command" | "web" | "other";

export function pathOf({ args }: Call): string | undefined {
  return asString(args.path ?? args.file_path);
}

export function kindOf(call: Call & CallFacts): OutputKind {
  if (call.kind === "read") return "read";
  // Other plugins' tools are known only by their names.
  if (/web|browser|fetch/.test(call.name)) return "web";
  if (/search|grep|glob/.test(call.name) || SEARCH_COMMAND.test(asString(call.args.command) ?? "")) return "search";
  return ["shell", "process", "script"].includes(call.kind) ? "command" : "other";
}

/** One line that names a call, as in `exec: npm test`. */
export function labelOf(call: Call, limit = 100): string {
  const { command, title, url, query } = call.args;
  const subject = pathOf(call) ?? asString(title ?? command ?? url ?? query) ?? stringsIn(call.args).join(" ");
  return clipLine(subject ? `${call.name}: ${subject}` : call.name, limit);
}
