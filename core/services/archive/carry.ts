import { hashOf } from "../../lib/marker.ts";
import type { Database } from "../../lib/sqlite/database.ts";
import { openSqlite } from "../../lib/sqlite/driver.ts";
import { troubleOf } from "../../lib/sqlite/troubles.ts";

const HOLDERS = "SELECT hash, session_key, session_id, label, kind, at, ended FROM core_holders";

type Row = [
  hash: string,
  sessionKey: string,
  sessionId: string,
  label: string,
  kind: string,
  at: number,
  ended: number,
];

/**
 * Copies the originals of another database file, so that markers in live transcripts stay redeemable after a restore.
 * That file may be damaged: resolves to how many reads of it failed.
 */
export async function carryOriginals(path: string, db: Database): Promise<number> {
  const source = openSqlite(path, { readonly: true });
  let failures = 0;
  const salvage = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (troubleOf(error)?.kind !== "corrupt") throw error;
      failures++;
      return undefined;
    }
  };
  const carry = (holder: Row): void => {
    const [hash, , , , , at] = holder;
    if (!db.get("SELECT 1 FROM core_original_bytes WHERE hash = ?", hash)) {
      const sql = "SELECT bytes FROM core_original_bytes WHERE hash = ?";
      const bytes = salvage(() => source.prepare(sql).pluck().get(hash) as Buffer | undefined);
      if (!bytes) return;
      if (hashOf(bytes) !== hash) return void failures++;
      db.run(
        "INSERT INTO core_originals VALUES (?, ?, ?, NULL) ON CONFLICT DO UPDATE SET evicted_at = NULL",
        ...[hash, bytes.length, at],
      );
      db.run("INSERT INTO core_original_bytes VALUES (?, ?)", hash, bytes);
    }
    db.run("INSERT OR IGNORE INTO core_holders VALUES (?, ?, ?, ?, ?, ?, ?)", ...holder);
  };
  try {
    const holders: Row[] = [];
    salvage(() => {
      for (const row of source.prepare(HOLDERS).raw().iterate()) holders.push(row as Row);
    });
    await db.write(() => holders.forEach(carry), { durable: true });
    return failures;
  } finally {
    source.close();
  }
}
