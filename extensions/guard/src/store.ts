import { type Erasure, type Migration, maskColumns } from "../../../core/lib/index.ts";
import type { Cx } from "../../../core/sdk.ts";

export const migrations: Migration[] = [
  `
  CREATE TABLE guard_state (holder TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (holder, name));
  CREATE TABLE guard_rules (
    code TEXT PRIMARY KEY, at INTEGER NOT NULL, session_key TEXT NOT NULL, agent_id TEXT NOT NULL, rule TEXT NOT NULL
  );
  CREATE TABLE guard_holds (
    code TEXT PRIMARY KEY, at INTEGER NOT NULL, session_key TEXT NOT NULL, fingerprint TEXT NOT NULL,
    summary TEXT NOT NULL, reason TEXT NOT NULL, approver TEXT
  );
  CREATE INDEX guard_holds_call ON guard_holds (fingerprint);
  `,
  (connection) => maskColumns(connection, "guard_holds", ["summary", "reason"]),
  "ALTER TABLE guard_holds ADD COLUMN waiter TEXT",
  "UPDATE guard_rules SET rule = json_set(rule, '$.reach', 'unattended')",
];

/** A small value, such as a mode, that belongs to a session key, to `agents/ID` or to `gateway`. Never content. */
export function readState(cx: Cx<"db">, holder: string, name: string): string | undefined {
  const sql = "SELECT value FROM guard_state WHERE holder = ? AND name = ?";
  return cx.db.for({ sessionKey: holder }).get<{ value: string }>(sql, holder, name)?.value;
}

/** `undefined` removes it. */
export async function writeState(cx: Cx<"db">, holder: string, name: string, value: string | undefined): Promise<void> {
  const db = cx.db.for({ sessionKey: holder });
  await db.write(() =>
    value === undefined
      ? db.run("DELETE FROM guard_state WHERE holder = ? AND name = ?", holder, name)
      : db.run("INSERT OR REPLACE INTO guard_state VALUES (?, ?, ?)", holder, name, value),
  );
}

export async function forgetSession(cx: Cx<"db">, sessionKey: string): Promise<void> {
  const db = cx.db.for({ sessionKey });
  await db.write(() => {
    db.run("DELETE FROM guard_state WHERE holder = ?", sessionKey);
    // "Never" outlives the conversation that it was said in, though the words go with it.
    db.run(
      "DELETE FROM guard_rules WHERE session_key = ? AND rule ->> 'reach' NOT IN ('project', 'always')",
      sessionKey,
    );
    db.run("UPDATE guard_rules SET rule = json_set(rule, '$.text', '') WHERE session_key = ?", sessionKey);
    db.run("DELETE FROM guard_holds WHERE session_key = ?", sessionKey);
  });
}

/** A held call can be made again. A rule cannot lose words without ceasing to protect. */
export async function eraseFromGuard(erasure: Erasure): Promise<string[]> {
  const { db } = erasure;
  const codesIn = (table: string, text: string): string[] =>
    db
      .all<{ code: string; key: string; text: string }>(
        `SELECT code, session_key AS key, ${text} AS text FROM ${table}`,
      )
      .flatMap((row) => (erasure.reaches(row.key) && erasure.tells(row.text) ? row.code : []));
  await db.write(() => {
    for (const code of codesIn("guard_holds", "summary || ' ' || reason"))
      db.run("DELETE FROM guard_holds WHERE code = ?", code);
  });
  return codesIn("guard_rules", "rule").map((code) => `the guard's rule ${code} still holds it: the owner can lift it`);
}

/** Short enough to type on a phone, without letters that look alike. */
export function newCode(): string {
  const letters = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
  return Array.from(crypto.getRandomValues(new Uint8Array(5)), (byte) => letters[byte % letters.length]).join("");
}
