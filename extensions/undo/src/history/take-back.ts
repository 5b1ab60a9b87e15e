import type { Cx } from "../../../../core/sdk.ts";
import { onDisk } from "../disk/client.ts";
import { isWithin } from "../disk/names.ts";
import { CHANGED_SINCE, type Step } from "../disk/restore.ts";
import { isSame } from "../disk/state.ts";
import { apart } from "../record/recorder.ts";
import { changesWhere, type Recorded, type Turn } from "./turns.ts";

export const EITHERS = "it could be someone else's change; name it to undo it";

type Needs = Cx<"dataDir" | "db" | "host" | "rootDir" | "sessions">;
/** `turns` are those whose change of the path this takes back. */
export type Planned = Step & { turns: number[] };
/** The first two are written before any file is, so that a killed undo or redo is finished by the next. */
type BatchState = "undoing" | "redoing" | "undone" | "redone";
type Batch = { id: number; turn: number; state: BatchState; steps: string };

export interface Outcome {
  did: "undo" | "redo";
  /** It was begun earlier, and has now been finished. */
  wasInterrupted?: boolean;
  turns: Turn[];
  done: Step[];
  left: Map<string, string>;
}

/** Some turns, or the last change of one path or folder. */
export type Choice = { count: number; path?: undefined } | { path: string };

/** The chosen changes, newest first. */
export function chosen(
  cx: Cx<"db">,
  turns: readonly Turn[],
  choice: Choice,
  isWanted: (change: Recorded) => boolean,
): Recorded[] {
  const { path } = choice;
  const found: Recorded[][] = [];
  for (const { id } of turns) {
    const changes = changesWhere(cx, "turn = ?", id).filter(
      (each) => isWanted(each) && (!path || isWithin(path, each.path)),
    );
    if (changes.length > 0 && found.push(changes) >= (path === undefined ? choice.count : 1)) break;
  }
  return found.flat();
}

/** Each path goes back as far as nobody else has changed it in between. */
function plan(
  cx: Cx<"host">,
  changes: Recorded[],
  named: string | undefined,
): { steps: Planned[]; left: Outcome["left"] } {
  const ownFiles = cx.host.agents.ownFiles();
  const [steps, left] = [[] as Planned[], new Map<string, string>()];
  for (const [path, history] of Map.groupBy(changes, (change) => change.path)) {
    const from = history[0]?.after ?? null;
    const step: Planned = { path, from, to: from, turns: [] };
    for (const { turn, before, after, sure } of history) {
      if (!sure && path !== named) left.set(path, EITHERS);
      else if (!isSame(after, step.to)) left.set(path, `${CHANGED_SINCE} an earlier turn`);
      else if (!before && ownFiles.includes(path)) left.set(path, "the host needs it");
      if (left.has(path)) break;
      step.to = before;
      step.turns.push(turn);
    }
    if (step.turns.length > 0) steps.push(step);
  }
  return { steps, left };
}

async function carryOut(cx: Needs, { id, state, steps: json }: Batch): Promise<Pick<Outcome, "did" | "done" | "left">> {
  const { db } = cx;
  const isUndo = state === "undoing";
  const planned: Planned[] = JSON.parse(json);
  const steps = planned.map(({ path, from, to }) => (isUndo ? { path, from, to } : { path, from: to, to: from }));
  const left = await onDisk(cx, "restore", steps);
  const done = planned.filter(({ path }) => !left.has(path));
  await db.write(() => {
    const sql = "UPDATE undo_changes SET undone = ? WHERE turn = ? AND path = ?";
    for (const { path, turns } of done) for (const turn of turns) db.run(sql, Number(isUndo), turn, path);
    for (const turn of isUndo ? [] : new Set(planned.flatMap(({ turns }) => turns)))
      db.run("UPDATE undo_turns SET tried = 0 WHERE id = ?", turn);
    const ended = [isUndo ? "undone" : "redone", JSON.stringify(done), cx.now(), id];
    db.run("UPDATE undo_batches SET state = ?, steps = ?, at = ?, told = 0 WHERE id = ?", ...ended);
    if (done.length === 0) db.run("DELETE FROM undo_batches WHERE id = ?", id);
  });
  return { did: isUndo ? "undo" : "redo", done: steps.filter(({ path }) => !left.has(path)), left };
}

function batchAmong({ db }: Cx<"db">, turns: readonly Turn[], states: BatchState[]): Batch | undefined {
  const sql = `SELECT * FROM undo_batches WHERE turn IN (SELECT value FROM json_each(?))
    AND state IN (SELECT value FROM json_each(?)) ORDER BY id DESC`;
  return db.get(sql, JSON.stringify(turns.map(({ id }) => id)), JSON.stringify(states));
}

function run(
  cx: Needs,
  turns: readonly Turn[],
  begin: () => Promise<Outcome | undefined>,
): Promise<Outcome | undefined> {
  return apart(cx, async () => {
    const open = batchAmong(cx, turns, ["undoing", "redoing"]);
    if (!open) return begin();
    return { ...(await carryOut(cx, open)), wasInterrupted: true, turns: turns.filter(({ id }) => id === open.turn) };
  });
}

/** Nothing when there is nothing to take back. */
export function takeBack(cx: Needs, turns: () => Turn[], choice: Choice): Promise<Outcome | undefined> {
  const { db } = cx;
  return run(cx, turns(), async () => {
    const mine = turns();
    // A turn that was undone as far as it could be is passed over, unless what is left of it is named.
    const open = choice.path === undefined ? mine.filter(({ tried }) => !tried) : mine;
    const changes = chosen(cx, open, choice, ({ undone }) => !undone);
    const [newest] = changes;
    if (!newest) return undefined;
    const { steps, left } = plan(cx, changes, choice.path);
    const affected = mine.filter(({ id }) => changes.some(({ turn }) => turn === id));
    const batch = { turn: newest.turn, state: "undoing" as const, steps: JSON.stringify(steps) };
    const insert = "INSERT INTO undo_batches VALUES (NULL, @turn, @at, @state, @steps, 0)";
    const { lastInsertRowid } = await db.write(
      () => {
        for (const { id } of choice.path === undefined ? affected : [])
          db.run("UPDATE undo_turns SET tried = 1 WHERE id = ?", id);
        return db.run(insert, { ...batch, at: cx.now() });
      },
      { durable: true },
    );
    const outcome = await carryOut(cx, { ...batch, id: Number(lastInsertRowid) });
    return { ...outcome, turns: affected, left: new Map([...left, ...outcome.left]) };
  });
}

/** Reverses the last undo. */
export function redo(cx: Needs, turns: () => Turn[]): Promise<Outcome | undefined> {
  const { db } = cx;
  return run(cx, turns(), async () => {
    const batch = batchAmong(cx, turns(), ["undone"]);
    if (!batch) return undefined;
    await db.write(() => db.run("UPDATE undo_batches SET state = 'redoing' WHERE id = ?", batch.id), { durable: true });
    return {
      ...(await carryOut(cx, { ...batch, state: "redoing" })),
      turns: turns().filter(({ id }) => id === batch.turn),
    };
  });
}
