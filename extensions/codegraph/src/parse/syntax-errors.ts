import type { Node } from "web-tree-sitter";
import { languageOfPath } from "../languages/index.ts";
import type { Language } from "../languages/language.ts";
import { withTree } from "./grammars.ts";

export interface Change {
  path: string;
  before: string;
  after: string;
}

export type Broken = { line: number; missing?: string };

/** The innermost ones: an outer error can span the whole file. */
function errorsBelow(node: Node): Node[] {
  const inner = node.children.flatMap((child) => (child?.hasError || child?.isMissing ? errorsBelow(child) : []));
  return inner.length === 0 ? [node] : inner;
}

async function errorsIn(language: Language, text: string): Promise<(Broken & { text: string })[]> {
  const source = text.replace(/\r\n?/g, "\n");
  const lines = source.split("\n");
  return withTree(language, language.prepare?.(source) ?? source, ({ rootNode }) =>
    (rootNode.hasError ? errorsBelow(rootNode) : []).map(({ startPosition: { row }, isMissing, type }) => ({
      line: row + 1,
      missing: isMissing ? type : undefined,
      text: lines[row]?.trim() ?? "",
    })),
  );
}

/** A grammar also stumbles over valid code, so only a change that adds to the errors counts. */
export async function newError({ path, before, after }: Change): Promise<Broken | undefined> {
  const language = languageOfPath(path);
  // Kotlin's grammar rejects too much everyday code.
  if (!language || language.id === "kotlin") return undefined;
  const errors = await errorsIn(language, after);
  if (errors.length === 0) return undefined;
  const old = await errorsIn(language, before);
  // Macros look like errors, so C and C++ are judged only in a file that has parsed cleanly.
  if (["c", "cpp"].includes(language.id) && (!before || old.length > 0)) return undefined;
  const known = new Set(old.map(({ text }) => text));
  const error = errors.length > old.length ? errors.find(({ text }) => !known.has(text)) : undefined;
  return error && { line: error.line, missing: error.missing };
}
