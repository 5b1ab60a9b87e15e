import { asRecord, asString, clipLine } from "../../../../core/lib/index.ts";
import { type Call, stringsIn } from "./messages.ts";

const SEARCH_COMMAND = /^\s*(?:cd [^;&|]+&&\s*)?(?:rg|grep|git grep|find|fd|ls|ag|Select-String)\b/;
const PATCHED_FILE = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/gm;

export type OutputKind = "read" | "search" | "command" | "web" | "other";

export interface FileChange {
  path: string;
  /** Absent when the whole file was written or patched. */
  oldText?: string;
  newText: string;
}

export function pathOf({ args }: Call): string | undefined {
  return asString(args.path ?? args.file_path);
}

export function kindOf(call: Call): OutputKind {
  if (call.name === "read") return "read";
  if (/web|browser|fetch/.test(call.name)) return "web";
  if (/search|grep|glob/.test(call.name) || SEARCH_COMMAND.test(asString(call.args.command) ?? "")) return "search";
  return ["exec", "process", "wait", "bash"].includes(call.name) ? "command" : "other";
}

/** What a call would write, if it succeeds. */
export function changesOf(call: Call): FileChange[] {
  const { name, args } = call;
  if (name === "apply_patch") {
    const [, ...parts] = (asString(args.input) ?? "").split(PATCHED_FILE);
    return parts.flatMap((path, i) => {
      const kept = parts[i + 1]?.match(/^[+ ].*$/gm) ?? [];
      return i % 2 === 0 ? { path: path.trim(), newText: kept.map((line) => line.slice(1)).join("\n") } : [];
    });
  }
  const path = pathOf(call);
  if (path && name === "write") return [{ path, newText: asString(args.content) ?? "" }];
  if (!path || name !== "edit") return [];
  return (Array.isArray(args.edits) ? args.edits.map(asRecord) : [args]).map((edit) => ({
    path,
    oldText: asString(edit.oldText) ?? "",
    newText: asString(edit.newText) ?? "",
  }));
}

/** One line that names a call, as in `exec: npm test`. */
export function labelOf(call: Call, limit = 100): string {
  const { command, title, url, query } = call.args;
  const subject = pathOf(call) ?? asString(title ?? command ?? url ?? query) ?? stringsIn(call.args).join(" ");
  return clipLine(subject ? `${call.name}: ${subject}` : call.name, limit);
}
