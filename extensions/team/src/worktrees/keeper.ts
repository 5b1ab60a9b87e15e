import { clipLine, messageOf } from "../../../../core/lib/index.ts";
import { envelope } from "../messages/envelope.ts";
import { post } from "../messages/inbox.ts";
import { type Transaction, transact } from "../storage/transaction.ts";
import { end } from "../tasks/lifecycle.ts";
import { hasEnded, logTask, type Task, tasks, type Worktree } from "../tasks/records.ts";
import type { Team } from "../team.ts";
import { changedFiles, closeWorktree, integrate, type Merge, type MergeOptions } from "./git.ts";

const OVERLAP_EVERY_MS = 4000;

type Holder = Task & { worktree: Worktree };
export type MergeRules = (task: Holder) => Omit<MergeOptions, "message">;

const subjectOf = ({ prompt, id }: Task): string => `${clipLine(prompt, 60)}\n\nTask ${id}`;

function raiseConflict(tx: Transaction, task: Task, text: string, wakes: boolean): Promise<void> {
  const from = { ...task.caller, agentId: task.agentId, taskId: task.id };
  const draft = { type: "Conflict", to: tx.team.keys.read(from.rootKey).agentId, text, priority: 1 } as const;
  return post(tx, from, { ...draft, envelope: envelope(tx.team, "event.notify", { message: text }) }, { wakes });
}

/** Merges finished worktrees one at a time, closes those of ended tasks, and warns of overlapping edits. */
export class WorktreeKeeper {
  readonly #team: Team;
  readonly #rules: MergeRules;
  #comparedAt = 0;

  constructor(team: Team, rules: MergeRules) {
    this.#team = team;
    this.#rules = rules;
  }

  /** Returns whether it changed the store. */
  async tend(all: Task[]): Promise<boolean> {
    const holders = all as Holder[];
    const finished = holders.filter((task) => task.state === "merging" || hasEnded(task));
    for (const task of finished) await this.#finish(task);
    return finished.length > 0 || this.#warnOfOverlaps(holders);
  }

  async #finish(holder: Holder): Promise<void> {
    const { id, worktree } = holder;
    const message = subjectOf(holder);
    const merge: Merge | undefined = hasEnded(holder)
      ? undefined
      : await integrate(worktree, { ...this.#rules(holder), message }).catch(
          (error): Merge => ({
            kind: "refused",
            why: messageOf(error),
          }),
        );
    const leftBehind = await closeWorktree(worktree, message).catch(messageOf);
    await transact(this.#team, async (tx) => {
      const task = await tx.get(tasks, id);
      if (!task?.worktree || task.state !== holder.state) return;
      task.worktree.held = false;
      logTask(tx, task, "worktree-closed", { branch: worktree.branch, outcome: merge?.kind, leftBehind });
      if (!merge) return;
      if (!("why" in merge)) {
        const notes = {
          merged: `merged into ${worktree.base}`,
          kept: `on branch ${worktree.branch}`,
          unchanged: "with nothing to merge",
        };
        return end(tx, task, "completed", { note: notes[merge.kind] });
      }
      const error = `${merge.why}. Its work is kept on branch ${worktree.branch}.`;
      if (merge.kind === "conflict") await raiseConflict(tx, task, `Task ${id}: ${error}`, false);
      await end(tx, task, "failed", { error });
    });
  }

  async #warnOfOverlaps(holders: Holder[]): Promise<boolean> {
    if (holders.length < 2 || this.#team.now() - this.#comparedAt < OVERLAP_EVERY_MS) return false;
    this.#comparedAt = this.#team.now();
    const files = new Map<Holder, Set<string>>();
    // A worktree that is still being made has nothing to compare.
    for (const task of holders) files.set(task, new Set(await changedFiles(task.worktree).catch(() => [])));
    let warned = false;
    for (const [i, one] of holders.entries())
      for (const other of holders.slice(0, i)) {
        const shared = [...(files.get(one) ?? [])].filter((file) => files.get(other)?.has(file));
        if (
          one.worktree.repo !== other.worktree.repo ||
          shared.length === 0 ||
          one.worktree.overlaps?.includes(other.id)
        )
          continue;
        await this.#warn(one.id, other.id, shared);
        warned = true;
      }
    return warned;
  }

  #warn(oneId: string, otherId: string, files: string[]): Promise<void> {
    return transact(this.#team, async (tx) => {
      const [one, other] = [await tx.get(tasks, oneId), await tx.get(tasks, otherId)];
      if (!one?.worktree || !other?.worktree) return;
      one.worktree.overlaps = [...(one.worktree.overlaps ?? []), otherId];
      other.worktree.overlaps = [...(other.worktree.overlaps ?? []), oneId];
      const text = `Tasks ${otherId} and ${oneId} both edit ${files.slice(0, 10).join(", ")}. The later one may not merge.`;
      await raiseConflict(tx, one, text, true);
      if (other.caller.rootKey !== one.caller.rootKey) await raiseConflict(tx, other, text, true);
    });
  }
}
