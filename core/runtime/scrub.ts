import type { Database } from "../lib/sqlite/database.ts";
import type { Trace } from "../lib/sqlite/erasure.ts";
import { fold } from "../lib/text/words.ts";

function matcher(traces: readonly Trace[]): (text: string) => boolean {
  const folded = traces.map((trace) => trace.map(fold));
  return (text) => {
    const plain = fold(text);
    return folded.some((trace) => trace.every((part) => plain.includes(part)));
  };
}

export function scrubPrompts(db: Database, traces: readonly Trace[]): void {
  const tells = matcher(traces);
  const places = [
    ["core_notes", "text"],
    ["core_notes", "common"],
    ["core_session_values", "value"],
  ];
  for (const [table, column] of places) {
    for (const { id, text } of db.all<{ id: number; text: string }>(
      `SELECT rowid AS id, ${column} AS text FROM ${table}`,
    )) {
      if (!tells(text)) continue;
      const kept = text.split("\n").filter((line) => !tells(line));
      db.run(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`, kept.join("\n"), id);
    }
  }
}

export function scrubJournal(db: Database, subject: string, traces: readonly Trace[]): void {
  const tells = matcher(traces.map((trace) => trace.map((part) => JSON.stringify(part).slice(1, -1))));
  const rows = db.all<{ id: number; data: string }>("SELECT id, data FROM core_journal WHERE subject = ?", subject);
  for (const { id, data } of rows.filter((row) => tells(row.data))) {
    const masked = JSON.stringify(JSON.parse(data), (key, value) =>
      typeof value === "string" && !["tool", "decision", "action"].includes(key) ? "[forgotten]" : value,
    );
    db.run("UPDATE core_journal SET data = ? WHERE id = ?", masked, id);
  }
}
