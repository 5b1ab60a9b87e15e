import { asRecord, asString } from "../../../core/lib/index.ts";
import type { HostResult } from "../types.ts";

/** The texts inside one kind of result, and how to put others in their place. */
export interface Body {
  originals: string[];
  details: Record<string, unknown>;
  shownChars?: number;
  repeatsItself?: boolean;
  content(texts: readonly string[]): HostResult["content"];
}

export function plainBody({ content, details }: HostResult): Body {
  const isText = (block: unknown): boolean => asRecord(block).type === "text";
  return {
    originals: content.filter(isText).map((block) => asString(asRecord(block).text) ?? ""),
    details: asRecord(details),
    content(texts) {
      let next = 0;
      return content.map((block) => (isText(block) ? { ...block, text: texts[next++] ?? "" } : block));
    },
  };
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
