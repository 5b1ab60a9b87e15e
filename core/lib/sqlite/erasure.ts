// What a hard purge hands to each extension, so that none has to read another's tables.

import { fold } from "../text/words.ts";
import { isRecord } from "../values.ts";
import type { Database } from "./database.ts";

/** Texts that together give away something forgotten. */
export type Trace = readonly string[];

const FORGOTTEN = "[forgotten]";
/** Keys whose values hold a record together, and are nobody's words. */
const STRUCTURE = /^(?:ids?|keys?|role|type|kind|status|state|from|to)$|[a-z](?:Ids?|Keys?|Type)$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/gu;

/** Whole words between single spaces, whether the text is plain or JSON. */
function spaced(text: string): string {
  const words = fold(text)
    .replace(/\\[nrt]/g, " ")
    .replace(UNSPACED, " $& ");
  return ` ${words} `.replace(/[^\p{L}\p{N}\p{M}]+/gu, " ");
}

export class Erasure {
  /** The live database, or a backup. */
  readonly db: Database;
  /** Whether a conversation is one of those whose memory is purged. Others' words are not touched. */
  readonly reaches: (sessionKey: string) => boolean;
  readonly #traces: string[][];

  constructor(db: Database, traces: readonly Trace[], reaches: Erasure["reaches"]) {
    this.db = db;
    this.reaches = reaches;
    this.#traces = traces.map((trace) => trace.map(spaced)).filter((trace) => trace.every((part) => part.trim()));
  }

  tells(text: string): boolean {
    const plain = spaced(text);
    return this.#traces.some((trace) => trace.every((part) => plain.includes(part)));
  }

  /** A copy of plain data without the lines that tell. `kept` names further keys that hold no content. */
  scrub<T>(value: T, kept: readonly string[] = []): T {
    if (typeof value === "string")
      return (this.tells(value) ? value.replace(/.+/g, (line) => (this.tells(line) ? FORGOTTEN : line)) : value) as T;
    if (Array.isArray(value)) return value.map((item) => this.scrub(item, kept)) as T;
    if (!isRecord(value)) return value;
    const isKept = (key: string): boolean =>
      STRUCTURE.test(key) || kept.includes(key) || (key === "name" && value.type === "toolCall");
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, isKept(key) ? item : this.scrub(item, kept)]),
    ) as T;
  }
}

export function inTranscript(sessionKey: string): string {
  return `the host's transcript of ${sessionKey} may still hold it: delete that session`;
}
