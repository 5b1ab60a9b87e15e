// What a hard purge hands to each extension, so that none has to read another's tables.
import { setImmediate as pause } from "node:timers/promises";
import type { App } from "../../runtime/runtime.ts";
import { decodeOriginal } from "../marker.ts";
import type { Database } from "./database.ts";
import type { Trace } from "../../services/scrub.ts";
import { counted } from "../text/counted.ts";
import { fold } from "../text/words.ts";
import { isRecord } from "../values.ts";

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

/** Originals are kept byte for byte, and an agent must not be able to edit the audit, so these are only named. */
export async function placesInCore(app: App, erasure: Erasure): Promise<string[]> {
  const { db } = erasure;
  const places = new Set<string>();
  const holders = db.all<{ hash: string; key: string }>("SELECT DISTINCT hash, session_key AS key FROM core_holders");
  for (const { hash, key } of holders) {
    const place = `the archived originals of ${key} still hold it: delete that session`;
    if (places.has(place) || !erasure.reaches(key)) continue;
    const row = db.get<{ bytes: Buffer }>("SELECT bytes FROM core_original_bytes WHERE hash = ?", hash);
    if (row && erasure.tells(decodeOriginal(row.bytes))) places.add(place);
    await pause();
  }
  let entries = 0;
  const sql = "SELECT id, session_key AS key, data FROM core_journal WHERE id > ? ORDER BY id LIMIT 1000";
  const after = (id = 0): { id: number; key: string | null; data: string }[] => db.all(sql, id);
  for (let rows = after(); rows.length > 0; rows = after(rows.at(-1)?.id)) {
    entries += rows.filter(({ key, data }) => key && erasure.tells(data) && erasure.reaches(key)).length;
    await pause();
  }
  if (entries > 0) places.add(`the audit journal holds it in ${counted(entries, "record")}, until retentionDays ends`);
  if (app.redis && db === app.db) places.add("Redis was not searched: its originals and team tasks may hold it");
  return [...places];
}
