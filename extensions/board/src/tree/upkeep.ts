import type { App } from "../../../../core/app.ts";
import type { Database } from "../../../../core/database/database.ts";
import { DAY_MS } from "../../../../core/time.ts";
import { forgetRun } from "../record/runs.ts";
import { boardSettings } from "../settings.ts";
import { isOpen } from "./node.ts";
import { isAlive } from "./process.ts";
import { Tree } from "./tree.ts";
import { announce, flush } from "./writes.ts";

/** What a dead process left in progress becomes a bug, except steps of a plan, which are still to do. */
export async function closeInterrupted(app: App, isRunning: (writer: string) => boolean = isAlive): Promise<void> {
  const { db } = app;
  const sql =
    "SELECT conversation_id AS tree, id, writer FROM board_nodes WHERE status = 'in-progress' AND writer NOT NULL";
  const left = db.all<{ tree: string; id: string; writer: string }>(sql).filter(({ writer }) => !isRunning(writer));
  if (left.length === 0) return;
  await db.write(() => {
    for (const row of left) {
      const tree = new Tree(db, row.tree, app.now());
      if (tree.get(row.id)?.plannedBy) tree.update(row.id, { status: "pending" });
      else tree.update(row.id, { status: "bug", bugDetails: "The gateway stopped before this finished." });
    }
  });
  announce(app);
}

export async function forgetConversation(app: App, sessionKey: string): Promise<void> {
  await flush(app);
  forgetRun(app, sessionKey);
  const db = app.databaseFor({ sessionKey });
  await db.write(() => {
    db.run("DELETE FROM board_conversations WHERE session_key = ?", sessionKey);
    db.run("DELETE FROM board_plans WHERE session_key = ?", sessionKey);
  });
  announce(app);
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

export async function pruneBoard(app: App): Promise<void> {
  const { retentionDays, maxNodes } = app.settings.get(boardSettings);
  const { db } = app;
  await db.write(() =>
    db.run("DELETE FROM board_conversations WHERE updated_at < ?", app.now() - retentionDays * DAY_MS),
  );
  const sql = "SELECT conversation_id AS id FROM board_nodes GROUP BY conversation_id HAVING count(*) > ?";
  for (const { id } of db.all<{ id: string }>(sql, maxNodes)) await db.write(() => trim(db, id, maxNodes));
}
