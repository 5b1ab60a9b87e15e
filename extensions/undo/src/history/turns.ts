import type { Database } from "../../../../core/lib/index.ts";
import { type Cx, isOwnerAlone, type NetChange, type Scope, senderOf } from "../../../../core/sdk.ts";
import { realPath } from "../disk/names.ts";
import { type Change, isSame } from "../disk/state.ts";

const TURN = "id, session_key AS sessionKey, run_id AS runId, at, folder, beyond, tried";

export interface Attributed extends Change {
  /** False when it could be the owner's, or another conversation's, as well. */
  sure: boolean;
}

export interface Recorded extends Attributed {
  turn: number;
  undone: boolean;
}

export interface Turn {
  id: number;
  sessionKey: string;
  runId: string;
  at: number;
  /** Paths are shown from here. */
  folder: string;
  /** JSON: what it did that cannot be taken back. */
  beyond: string;
  /** 1 once it was undone as a whole, as far as it could be. */
  tried: number;
}

/** Web chat does not tell its guests apart, so there a guest is the conversation's. */
function askerOf(scope: Scope): string {
  const who = { ...scope, ...scope.resumes };
  return who.isOwner ? "owner" : (senderOf(who) ?? (scope.origin === "person" || scope.resumes ? "guest" : "owner"));
}

type Row = { turn: number; path: string; before: string; after: string; sure: number; undone: number };

export function changesWhere({ db }: { db: Database }, where: string, ...values: unknown[]): Recorded[] {
  return db.all<Row>(`SELECT * FROM undo_changes WHERE ${where} ORDER BY turn DESC, path`, ...values).map((row) => ({
    ...row,
    ...{ before: JSON.parse(row.before), after: JSON.parse(row.after), sure: row.sure === 1, undone: row.undone === 1 },
  }));
}

/** A turn keeps one change for each path: from its first state to its last. */
export async function recordTurn(
  cx: Cx<"db" | "sessions">,
  scope: Scope,
  changes: Attributed[],
  beyond: string[] = [],
): Promise<void> {
  if (changes.length + beyond.length === 0) return;
  const { db } = cx;
  const [sessionKey, runId] = [scope.rootKey, scope.runId ?? ""];
  await db.write(() => {
    const row = [sessionKey, runId, cx.now(), askerOf(scope), cx.sessions.audienceOf(scope), realPath(scope.project)];
    db.run("INSERT OR IGNORE INTO undo_turns VALUES (NULL, ?, ?, ?, ?, ?, ?, '[]', 0)", ...row);
    const turn = db.get(
      `SELECT ${TURN} FROM undo_turns WHERE session_key = ? AND run_id = ?`,
      sessionKey,
      runId,
    ) as Turn;
    const all = [...new Set([...JSON.parse(turn.beyond), ...beyond])];
    db.run("UPDATE undo_turns SET tried = 0, beyond = ? WHERE id = ?", JSON.stringify(all), turn.id);
    for (const { path, after, ...change } of changes) {
      const [earlier] = changesWhere(cx, "turn = ? AND path = ? AND NOT undone", turn.id, path);
      const before = earlier ? earlier.before : change.before;
      // Going back to the first state would also take back what someone else did between two calls.
      const sure = change.sure && (!earlier || (earlier.sure && isSame(earlier.after, change.before)));
      const states = [before, after].map((state) => JSON.stringify(state));
      if (isSame(before, after)) db.run("DELETE FROM undo_changes WHERE turn = ? AND path = ?", turn.id, path);
      else db.run("REPLACE INTO undo_changes VALUES (?, ?, ?, ?, ?, 0)", turn.id, path, ...states, Number(sure));
    }
  });
}

/** The turns that this scope may see and undo, newest first. A group is shown only what was asked in it. */
export function turnsFor(cx: Cx<"db" | "sessions">, own: Scope, sessionKey?: string): Turn[] {
  const scope = own.rootKey === own.sessionKey ? own : cx.sessions.get(own.rootKey);
  const sql = `SELECT ${TURN} FROM undo_turns WHERE session_key = coalesce(@key, session_key)
    AND (@isOwner OR asker = @asker) AND (@isAlone OR chat = @chat) ORDER BY id DESC`;
  const who = { ...scope, ...scope.resumes };
  const rights = { isOwner: Number(who.isOwner), isAlone: Number(isOwnerAlone(who)) };
  // A heartbeat is nobody, though what it changed is the owner's to undo.
  const asker = who.isOwner || askerOf(scope) !== "owner" ? askerOf(scope) : "";
  return cx.db.all(sql, {
    ...rights,
    asker,
    chat: cx.sessions.audienceOf(scope),
    key: own.local ? (sessionKey ?? null) : scope.rootKey,
  });
}

export function changedFiles(cx: Cx<"db">, { rootKey }: Scope, since: number, only?: string): NetChange[] {
  const where = `turn IN (SELECT id FROM undo_turns WHERE session_key = ? AND at >= ?) ${only ? "AND path = ?" : ""}`;
  const all = changesWhere(cx, where, rootKey, since, ...(only ? [only] : []));
  return [...Map.groupBy(all, ({ path }) => path)].flatMap(([path, newestFirst]): NetChange[] => {
    const { before } = newestFirst.at(-1) as Recorded;
    const standing = newestFirst.find(({ undone }) => !undone);
    const after = standing ? standing.after : before;
    if (newestFirst.some((change) => (change.after ?? change.before)?.kind === "dir")) return [];
    return [{ path, what: isSame(before, after) ? "reverted" : !before ? "created" : after ? "changed" : "deleted" }];
  });
}
