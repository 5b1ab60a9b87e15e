import { setImmediate as pause } from "node:timers/promises";
import { DAY_MS, type Database, type Erasure, inTranscript } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { forgetRun } from "../record/runs.ts";
import { boardSettings } from "../settings.ts";
import { listConversations } from "./conversations.ts";
import { isOpen, safeName, type TaskNode } from "./node.ts";
import { isAlive } from "./process.ts";
import { Tree } from "./tree.ts";
import { announce, flush } from "./writes.ts";

/** What a dead process left in progress becomes a bug, except steps of a plan, which are still to do. */
export async function closeInterrupted(cx: Cx<"db">, isRunning: (writer: string) => boolean = isAlive): Promise<void> {
  const { db } = cx;
  const sql =
    "SELECT conversation_id AS tree, id, writer FROM board_nodes WHERE status = 'in-progress' AND writer NOT NULL";
  const left = db.all<{ tree: string; id: string; writer: string }>(sql).filter(({ writer }) => !isRunning(writer));
  if (left.length === 0) return;
  await db.write(() => {
    for (const row of left) {
      const tree = new Tree(db, row.tree, cx.now());
      if (tree.get(row.id)?.plannedBy) tree.update(row.id, { status: "pending" });
      else tree.update(row.id, { status: "bug", bugDetails: "The gateway stopped before this finished." });
    }
  });
  announce(cx);
}

export async function forgetConversation(cx: Cx<"db">, sessionKey: string): Promise<void> {
  await flush(cx);
  forgetRun(cx, sessionKey);
  const db = cx.db.for({ sessionKey });
  await db.write(() => {
    db.run("DELETE FROM board_conversations WHERE session_key = ?", sessionKey);
    db.run("DELETE FROM board_plans WHERE session_key = ?", sessionKey);
  });
  announce(cx);
}

/** Returns whether the text held anything to erase. */
function eraseText(erasure: Erasure, rowid: number): boolean {
  const { text } = erasure.db.get("SELECT text FROM board_texts WHERE rowid = ?", rowid) as { text: string };
  const scrubbed = erasure.scrub(text);
  if (scrubbed !== text) erasure.db.run("UPDATE board_texts SET text = ? WHERE rowid = ?", scrubbed, rowid);
  return scrubbed !== text;
}

export async function eraseFromBoard(cx: Cx, erasure: Erasure): Promise<string[]> {
  const { db } = erasure;
  const places = new Set<string>();
  await flush(cx);
  for (const { id, sessionKey, title } of listConversations(db, { limit: -1 })) {
    if (!erasure.reaches(sessionKey ?? id)) continue;
    await db.write(() => {
      const sql = "SELECT body FROM board_nodes WHERE conversation_id = ? AND body IS NOT NULL";
      const told = db.all<{ body: string }>(sql, id).filter(({ body }) => erasure.tells(body));
      const long = db
        .all<{ rowid: number }>("SELECT rowid FROM board_texts WHERE conversation_id = ?", id)
        .filter(({ rowid }) => eraseText(erasure, rowid));
      if (told.length + long.length === 0 && !erasure.tells(title)) return;
      for (const { body } of told) {
        const node: TaskNode = erasure.scrub(JSON.parse(body), [
          "joins",
          "plannedBy",
          "llmDiagnostics",
          "action",
          "outcome",
        ]);
        // A name is the start of the content, and may end in the middle of what is forgotten.
        if (node.name.endsWith("…")) node.name = safeName(node.content);
        db.run(
          "UPDATE board_nodes SET name = ?, body = ? WHERE conversation_id = ? AND id = ?",
          node.name,
          JSON.stringify(node),
          id,
          node.id,
        );
      }
      // Open pages load again.
      db.run(
        "UPDATE board_conversations SET title = ?, seq = seq + 1, oldest_seq = seq + 1 WHERE id = ?",
        erasure.scrub(title),
        id,
      );
      if (sessionKey) places.add(inTranscript(sessionKey));
    });
    await pause();
  }
  announce(cx);
  return [...places];
}

/** Drops whole turns, oldest first, and never the newest or one with open work. */
function trim(db: Database, id: string, maxNodes: number): void {
  const outline = new Tree(db, id).outline();
  const children = Map.groupBy(outline, (node) => node.parentId);
  let excess = outline.length - maxNodes;
  for (const root of children.get(null)?.slice(0, -1) ?? []) {
    if (excess <= 0) break;
    const turn = [root];
    for (const node of turn) for (const child of children.get(node.id) ?? []) turn.push(child);
    if (turn.some(isOpen)) continue;
    for (const node of turn) db.run("DELETE FROM board_nodes WHERE conversation_id = ? AND id = ?", id, node.id);
    excess -= turn.length;
  }
  db.run("DELETE FROM board_nodes WHERE conversation_id = ? AND status IS NULL", id);
  db.run("UPDATE board_conversations SET seq = seq + 1, oldest_seq = seq + 1 WHERE id = ?", id);
}

export async function pruneBoard(cx: Cx<"db">): Promise<void> {
  const { retentionDays, maxNodes } = cx.settings.get(boardSettings);
  const { db } = cx;
  await db.write(() =>
    db.run("DELETE FROM board_conversations WHERE updated_at < ?", cx.now() - retentionDays * DAY_MS),
  );
  const sql = "SELECT conversation_id AS id FROM board_nodes GROUP BY conversation_id HAVING count(*) > ?";
  for (const { id } of db.all<{ id: string }>(sql, maxNodes)) await db.write(() => trim(db, id, maxNodes));
}
