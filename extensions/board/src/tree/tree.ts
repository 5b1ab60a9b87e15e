import type { Database } from "../../../../core/lib/index.ts";
import type { Outline } from "../focus/prune.ts";
import { isOpen, MAX_CONTENT_CHARS, MAX_WHOLE_CHARS, safeName, safeText, type TaskNode } from "./node.ts";

export type NodeFields = Partial<Omit<TaskNode, "conversationId" | "order" | "timestamps">> & {
  timestamps?: Partial<TaskNode["timestamps"]>;
};

/** A node's latest state. Without `node`, it was deleted. */
export interface Change {
  seq: number;
  id: string;
  node?: TaskNode;
}

/** Who writes through a `Tree`. Both are absent for the admin routes. */
export interface Author {
  sessionKey?: string;
  process?: string;
}

const OUTLINE = "id, parent_id AS parentId, type AS nodeType, name, status, started, planned_by AS plannedBy, seq";
const OF_SESSION = "conversation_id = ? AND status IS NOT NULL AND ord > ? AND coalesce(session_key = ?, 1)";

export type StoredOutline = Outline & { plannedBy: TaskNode["plannedBy"] | null; seq: number };

/** Every text is redacted and bounded here and in `#keepWhole`, on its only ways to the disk. */
function sanitized(fields: NodeFields): NodeFields {
  const safe = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as NodeFields;
  if (safe.name !== undefined) safe.name = safeName(safe.name);
  for (const key of ["content", "notes", "bugDetails"] as const) if (safe[key]) safe[key] = safeText(safe[key]);
  if (safe.risk) safe.risk = { ...safe.risk, reasons: safe.risk.reasons.map((reason) => safeText(reason, 500)) };
  if (safe.compression) safe.compression = { ...safe.compression, original: safeText(safe.compression.original) };
  return safe;
}

/** One conversation's nodes. Call what changes them inside `db.write`. */
export class Tree {
  readonly db: Database;
  readonly id: string;
  readonly #now: number;
  readonly #author: Author;

  constructor(db: Database, conversationId: string, now = 0, author: Author = {}) {
    this.db = db;
    this.id = conversationId;
    this.#now = now;
    this.#author = author;
  }

  get(id: string): TaskNode | undefined {
    const sql = "SELECT body FROM board_nodes WHERE conversation_id = ? AND id = ? AND status IS NOT NULL";
    const row = this.db.get<{ body: string }>(sql, this.id, id);
    return row && JSON.parse(row.body);
  }

  has(id: string): boolean {
    const sql = "SELECT 1 FROM board_nodes WHERE conversation_id = ? AND id = ? AND status IS NOT NULL";
    return this.db.get(sql, this.id, id) !== undefined;
  }

  /** Oldest change first. */
  changesAfter(seq: number, limit: number): Change[] {
    const sql = "SELECT seq, id, body FROM board_nodes WHERE conversation_id = ? AND seq > ? ORDER BY seq LIMIT ?";
    const rows = this.db.all<{ seq: number; id: string; body: string | null }>(sql, this.id, seq, limit);
    return rows.map(({ seq, id, body }) => ({ seq, id, node: body === null ? undefined : JSON.parse(body) }));
  }

  /** Every node without its texts, oldest first. */
  outline(): StoredOutline[] {
    const sql = `SELECT ${OUTLINE} FROM board_nodes WHERE conversation_id = ? AND status IS NOT NULL ORDER BY ord`;
    return this.db.all(sql, this.id);
  }

  /** The same for the steps that one session planned, or the admin routes added. */
  steps(sessionKey: string, afterOrder: number): StoredOutline[] {
    const sql = `SELECT ${OUTLINE} FROM board_nodes WHERE ${OF_SESSION} AND planned_by IS NOT NULL ORDER BY ord`;
    return this.db.all(sql, this.id, afterOrder, sessionKey);
  }

  hasChildren(id: string): boolean {
    const sql = "SELECT 1 FROM board_nodes WHERE conversation_id = ? AND parent_id = ? AND status IS NOT NULL";
    return this.db.get(sql, this.id, id) !== undefined;
  }

  /** The first node names the conversation, until a person's request does. */
  add(fields: NodeFields & Pick<TaskNode, "nodeType" | "name" | "status">): TaskNode {
    const safe = sanitized(fields);
    const sql = `UPDATE board_conversations SET last_order = last_order + 1,
      title = iif(@names > named OR title = '', @name, title), named = max(named, @names)
      WHERE id = @id RETURNING last_order AS "order"`;
    const names = Number(safe.nodeType === "prompt" && safe.from !== "machine");
    const { order } = this.db.get(sql, { names, name: safe.name, id: this.id }) as { order: number };
    const blank = { id: `t${order}`, conversationId: this.id, parentId: null, content: "" };
    const timestamps = { created: this.#now, ...safe.timestamps };
    return this.#save({ ...blank, ...safe, order, timestamps } as TaskNode, fields);
  }

  /** Fields that are `undefined` stay as they were. Does nothing to a node that is gone. */
  update(id: string, fields: NodeFields): TaskNode | undefined {
    const old = this.get(id);
    if (!old) return undefined;
    const timestamps = { ...old.timestamps };
    if (fields.status && fields.status !== old.status) {
      delete timestamps.completed;
      if (fields.status === "in-progress") delete timestamps.started;
      if (old.status === "bug") delete old.bugDetails;
    }
    return this.#save({ ...old, ...sanitized(fields), timestamps: { ...timestamps, ...fields.timestamps } }, fields);
  }

  /** The node with its long texts in full. */
  whole(node: TaskNode): TaskNode {
    if (!node.hasMore) return node;
    const sql = "SELECT text FROM board_texts WHERE conversation_id = ? AND node_id = ? AND part = ?";
    const read = (part: string, start: string): string =>
      this.db.get<{ text: string }>(sql, this.id, node.id, part)?.text ?? start;
    const compression = node.compression && {
      ...node.compression,
      original: read("original", node.compression.original),
    };
    return { ...node, content: read("content", node.content), compression, hasMore: undefined };
  }

  /** Deletes a node with everything under it, and returns how many went. */
  remove(id: string): number {
    const outline = this.outline();
    const children = Map.groupBy(outline, (node) => node.parentId);
    const gone = new Set([id]);
    for (const each of gone) for (const child of children.get(each) ?? []) gone.add(child.id);
    const sql = `UPDATE board_nodes SET seq = ?, status = NULL, name = '', body = NULL, planned_by = NULL
      WHERE conversation_id = ? AND id = ?`;
    for (const each of gone) {
      this.db.run(sql, this.#nextSeq(), this.id, each);
      this.db.run("DELETE FROM board_texts WHERE conversation_id = ? AND node_id = ?", this.id, each);
    }
    for (const node of outline) {
      const joins = (node.nodeType === "conclusion" && this.get(node.id)?.joins) || [];
      if (joins.some((join) => gone.has(join)))
        this.update(node.id, { joins: joins.filter((join) => !gone.has(join)) });
    }
    return gone.size;
  }

  #nextSeq(): number {
    const sql =
      "UPDATE board_conversations SET seq = seq + 1, updated_at = max(updated_at, ?) WHERE id = ? RETURNING seq";
    return (this.db.get(sql, this.#now, this.id) as { seq: number }).seq;
  }

  #keepWhole(id: string, part: string, text?: string): void {
    if (text === undefined) return;
    const key = [this.id, id, part];
    if (text.length > MAX_CONTENT_CHARS)
      this.db.run("REPLACE INTO board_texts VALUES (?, ?, ?, ?)", ...key, safeText(text, MAX_WHOLE_CHARS));
    else this.db.run("DELETE FROM board_texts WHERE conversation_id = ? AND node_id = ? AND part = ?", ...key);
  }

  /** `given` has the texts as they were before they were bounded. */
  #save(node: TaskNode, { content, compression }: NodeFields): TaskNode {
    const { timestamps } = node;
    if ([content, compression?.original].some((text = "") => text.length > MAX_CONTENT_CHARS)) node.hasMore = true;
    if (node.status !== "pending") timestamps.started ??= this.#now;
    if (!isOpen(node)) timestamps.completed ??= this.#now;
    this.db.run(
      `INSERT INTO board_nodes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET seq = excluded.seq, ord = excluded.ord, parent_id = excluded.parent_id,
         type = excluded.type, name = excluded.name, status = excluded.status, started = excluded.started,
         planned_by = excluded.planned_by, writer = excluded.writer, body = excluded.body`,
      ...[this.id, node.id, this.#nextSeq(), node.order, node.parentId, node.nodeType, node.name, node.status],
      ...[timestamps.started, node.plannedBy, this.#author.sessionKey, this.#author.process, JSON.stringify(node)],
    );
    if (node.hasMore) {
      this.#keepWhole(node.id, "content", content);
      this.#keepWhole(node.id, "original", compression?.original);
    }
    return node;
  }
}
