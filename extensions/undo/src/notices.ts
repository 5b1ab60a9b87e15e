// What undo says unasked.
import { dirname } from "node:path";
import { type Cx, type Scope, type Selection, type Speaker, sharedMap } from "../../../core/sdk.ts";
import { onDisk } from "./disk/client.ts";
import type { Planned } from "./history/take-back.ts";
import { changesWhere, turnsFor } from "./history/turns.ts";
import { describeSteps, movesIn, shown } from "./views.ts";

const NAMED = 3;
const MAX_EXAMINED = 500;
const OF_RUN = "turn = (SELECT id FROM undo_turns WHERE session_key = ? AND run_id = ?) AND sure AND NOT undone";

/** By run: the files that it destroyed. The reply's hook cannot wait for the disk, so they are worked out before. */
export const losses = sharedMap<{ paths: string[]; canUndo: boolean }>("undo.losses", 500);

/** Finds the files that this turn deleted or replaced, that no agent made and that git does not have. */
export async function noteLosses(cx: Cx<"dataDir" | "db" | "rootDir">, { rootKey, runId = "" }: Scope): Promise<void> {
  const changes = changesWhere(cx, OF_RUN, rootKey, runId);
  const moved = new Set(movesIn(changes).values());
  const isAgents = (path: string): boolean =>
    changesWhere(cx, "path = ? AND sure AND before = 'null'", path).length > 0;
  const theirs = changes.filter((change) => {
    const { path, before, after } = change;
    return (
      before?.kind === "file" && before.size > 0 && before.id !== after?.id && !moved.has(change) && !isAgents(path)
    );
  });
  const lost = theirs.length > 0 ? await onDisk(cx, "losses", theirs.slice(0, MAX_EXAMINED)) : [];
  cx.state(losses).set(runId, {
    paths: lost.map(({ path }) => path),
    canUndo: lost.some(({ before }) => !before?.lost),
  });
}

export function lossLine(cx: Cx, scope: Scope): string | undefined {
  const { paths = [], canUndo } = cx.state(losses).get(scope.runId ?? "") ?? {};
  if (paths.length === 0) return undefined;
  const names =
    paths
      .slice(0, NAMED)
      .map((path) => shown(scope.project, path))
      .join(", ") + (paths.length > NAMED ? ", …" : "");
  const command = `/${cx.pluginId} undo`;
  if (cx.language(scope) === "zh")
    return `Chela：本轮删除或覆盖了 ${names}。${canUndo ? `发送 ${command} 可以撤销。` : `没有保存副本，${command} 无法恢复。`}`;
  return `Chela: this turn deleted or replaced ${names}. ${canUndo ? `${command} takes that back.` : `No copy was saved, so ${command} cannot take that back.`}`;
}

/** Tells the model, once, that files are no longer as it left them. */
export async function undoNote(cx: Cx<"db" | "sessions">, scope: Scope): Promise<string | undefined> {
  const { db } = cx;
  const sql = `SELECT b.id, turn, state, steps FROM undo_batches b JOIN undo_turns t ON t.id = turn
    WHERE session_key = ? AND NOT told AND state IN ('undone', 'redone') ORDER BY b.at`;
  const all = db.all<{ id: number; turn: number; state: string; steps: string }>(sql, scope.rootKey);
  if (all.length === 0) return undefined;
  const turns = new Map(turnsFor(cx, scope).map((turn) => [turn.id, turn]));
  const batches = all.filter(({ turn }) => turns.has(turn));
  await db.write(() => batches.map(({ id }) => db.run("UPDATE undo_batches SET told = 1 WHERE id = ?", id)));
  const lines = batches.flatMap(({ turn, state, steps }) => {
    const done = (JSON.parse(steps) as Planned[]).map((step) =>
      state === "undone" ? step : { ...step, from: step.to, to: step.from },
    );
    return [
      `Your earlier changes to files were ${state}:`,
      ...describeSteps(turns.get(turn)?.folder ?? "/", done).slice(0, 12),
    ];
  });
  return lines.length > 0 ? `[Chela: ${lines.join("\n")}\nRead these files again before you rely on them.]` : undefined;
}

/** The files that were deleted and have not come back. A shared session's are for the owner's report alone. */
export function deletedLines(
  cx: Cx<"db">,
  { since = 0, until = Infinity, sessionKey }: Selection,
  say: Speaker,
): string[] {
  const turns = "SELECT id FROM undo_turns WHERE at >= ? AND at < ? AND session_key = coalesce(?, session_key)";
  const changes = changesWhere(cx, `turn IN (${turns}) AND sure AND NOT undone`, since, until, sessionKey ?? null);
  const moved = new Set(movesIn(changes).values());
  const gone = changes.filter((change) => change.before?.kind === "file" && !change.after && !moved.has(change));
  const names =
    gone
      .slice(0, NAMED)
      .map(({ path }) => shown(dirname(dirname(path)), path))
      .join(", ") + (gone.length > NAMED ? ", …" : "");
  const undo = `/${cx.pluginId} undo`;
  const line = say(
    `Files deleted: ${gone.length} (${names}). ${undo}, in the chat that did it, takes a turn back.`,
    `删除的文件：${gone.length} 个（${names}）。在对应的对话中发送 ${undo} 可撤销。`,
  );
  return gone.length > 0 ? [line] : [];
}
