import { randomBytes } from "node:crypto";
import type { Database } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";

export interface Conversation {
  /** Random, because a session key may hold a phone number and links are shared. */
  id: string;
  /** `null` when it was made through the admin routes. */
  sessionKey: string | null;
  /** A person's first request since it was last reset. */
  title: string;
  channel: string | null;
  updatedAt: number;
  seq: number;
  oldestSeq: number;
  lastOrder: number;
  published: 0 | 1;
  showsOutput: 0 | 1;
  showsThinking: 0 | 1;
}

const SELECT = `SELECT id, session_key AS sessionKey, title, channel, updated_at AS updatedAt, seq, oldest_seq AS oldestSeq,
  last_order AS lastOrder, published, shows_output AS showsOutput, shows_thinking AS showsThinking
  FROM board_conversations`;

/** The session whose tree holds this one's nodes: a subagent's go to its parent, unless only it is incognito. */
export function treeKeyOf(cx: Cx<"host" | "sessions">, sessionKey: string): string {
  const { read } = cx.host.keys;
  if (!read(sessionKey).subagent) return sessionKey;
  const lineage = cx.sessions.lineage(sessionKey);
  const joinsParent = (key: string, parent?: string): boolean =>
    parent !== undefined && read(key).subagent && (!read(key).incognito || read(parent).incognito);
  return lineage.find((key, i) => !joinsParent(key, lineage[i + 1])) ?? sessionKey;
}

/** The host's own upkeep is nobody's conversation. */
export function isChore(cx: Cx<"host" | "sessions">, sessionKey: string): boolean {
  const { jobId } = cx.host.keys.read(sessionKey);
  return cx.host.keys.isChore(sessionKey, jobId && cx.sessions.jobName(jobId));
}

/** For those who hold a key: a cron job goes by its name. */
export function titleOf(cx: Cx<"host" | "sessions">, { sessionKey, title }: Conversation): string {
  const { jobId } = cx.host.keys.read(sessionKey ?? "");
  const name = jobId && cx.sessions.jobName(jobId);
  return name && name !== jobId ? name : title;
}

export function findConversation(db: Database, idOrSessionKey: string): Conversation | undefined {
  return db.get(`${SELECT} WHERE id = @key OR session_key = @key`, { key: idOrSessionKey });
}

export function conversationOf(db: Database, sessionKey: string): Conversation | undefined {
  return db.get(`${SELECT} WHERE session_key = ?`, sessionKey);
}

/** Newest first. */
export function listConversations(db: Database, { onlyPublished = false, limit = 500 } = {}): Conversation[] {
  return db.all(`${SELECT} WHERE published >= ? ORDER BY updated_at DESC LIMIT ?`, Number(onlyPublished), limit);
}

export function createConversation(db: Database, now: number, from: { id?: string; sessionKey?: string }): string {
  const id = from.id ?? randomBytes(6).toString("hex");
  db.run("INSERT INTO board_conversations (id, session_key, updated_at) VALUES (?, ?, ?)", id, from.sessionKey, now);
  return id;
}

export async function setPublication(
  db: Database,
  id: string,
  { published = false, output = false, thinking = false },
): Promise<void> {
  // Open pages hold the nodes as they were allowed to see them, so they are made to load again.
  const sql = `UPDATE board_conversations SET published = ?, shows_output = ?, shows_thinking = ?,
    seq = seq + 1, oldest_seq = seq + 1 WHERE id = ?`;
  await db.write(() => db.run(sql, Number(published), Number(output), Number(thinking), id), { durable: true });
}

/** A failed call counts once, and a step that a turn left open is not running. */
export function countsOf(db: Database, id: string): { nodes: number; running: number; bugs: number } {
  const sql = `SELECT count(status) AS nodes, 
    count(*) FILTER (WHERE status = 'in-progress' AND coalesce(planned_by, 'admin') = 'admin') AS running,
    count(*) FILTER (WHERE status = 'bug' AND type != 'observation') AS bugs FROM board_nodes WHERE conversation_id = ?`;
  return db.get(sql, id) as ReturnType<typeof countsOf>;
}
