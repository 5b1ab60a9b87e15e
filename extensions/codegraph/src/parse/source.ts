import { readFileSync } from "node:fs";

import { decodeBytes } from "../../../../core/lib/index.ts";

/** A source file's text. A stray byte in a comment must not keep the file out. */
export function decodeSource(bytes: Buffer): string {
  return decodeBytes(bytes).replace(/\r\n?/g, "\n");
}

export function readSource(path: string): string {
  return decodeSource(readFileSync(path));
}

/** Parts `camelCase` and `HTTPServer`. The search index parts at everything else by itself, apart from Chinese and Japanese. */
export function spaceWords(text: string): string {
  return text.replace(/[a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2})/g, "$& ").replace(/[\u3040-\u30ff\u3400-\u9fff]/g, " $& ");
}

/** Finds a name where it is not part of a longer one. */
export function wordPattern(name: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}_])${RegExp.escape(name)}(?![\\p{L}\\p{N}_])`, "gu");
}
