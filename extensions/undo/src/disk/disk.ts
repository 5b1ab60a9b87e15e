import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { decodeBytes, readIfThere, writePrivateFile } from "../../../../core/lib/index.ts";
import { type Difference, differenceOf, lossesAmong } from "./compare.ts";
import { isWithin } from "./names.ts";
import { Objects } from "./objects.ts";
import { restore, type Step } from "./restore.ts";
import { type Named, Saver, type Snapshot, statOf } from "./saver.ts";
import { type Change, objectsOf } from "./state.ts";
import { TooLarge, Tree } from "./tree.ts";

const FOLLOWED_FOLDERS = 8;
/** Another process may be about to record an object that it has just written. */
const GRACE_MS = 3_600_000;

export interface DiskOptions {
  /** Undo's own folder. */
  dir: string;
  /** Folders that are never looked into. */
  skipped: string[];
  maxBytes: number;
  maxFileBytes: number;
  keepMs: number;
}

export type Look = { changes: Change[]; refused?: undefined } | { refused: string };

/** All of undo's work on files. It runs in `disk.child.ts`. */
export class Disk {
  readonly #options: DiskOptions;
  readonly #objects: Objects;
  readonly #saver: Saver;
  readonly #stampsFile: string;
  /** A folder that is not followed has the reason instead. */
  readonly #trees = new LRUCache<string, Tree | string>({
    max: FOLLOWED_FOLDERS,
    dispose: (tree) => tree instanceof Tree && tree.close(),
  });

  constructor(options: DiskOptions) {
    this.#options = options;
    this.#objects = new Objects(join(options.dir, "objects"));
    this.#saver = new Saver(this.#objects, options.maxFileBytes);
    this.#stampsFile = join(options.dir, "stamps.txt");
    for (const [stamp, id] of this.#keptStamps()) this.#saver.known.set(stamp, id);
  }

  /** What changed in a folder since the last look at it. */
  async look(root: string): Promise<Look> {
    if (root === dirname(root) || isWithin(root, homedir())) return { refused: "it is a home or root folder" };
    // The watchers' events are read between two turns of the loop.
    await nextTurn();
    await nextTurn();
    const known = this.#trees.get(root);
    if (typeof known === "string") return { refused: known };
    const tree = known ?? new Tree(root, this.#saver, this.#options);
    try {
      const changes = tree.look();
      this.#trees.set(root, tree);
      if (!known) setImmediate(() => this.keepStamps());
      return { changes };
    } catch (error) {
      tree.close();
      this.#trees.delete(root);
      if (!(error instanceof TooLarge)) throw error;
      this.#trees.set(root, error.message);
      return { refused: error.message };
    }
  }

  snapshot(named: Named[]): Snapshot {
    return this.#saver.snapshot(named);
  }

  restore(steps: Step[]): Map<string, string> {
    return restore(this.#objects, this.#saver, steps);
  }

  compare({ changes, withPatch }: { changes: Change[]; withPatch?: boolean }): (Difference | undefined)[] {
    return changes.map((change) => {
      const difference = differenceOf(this.#objects, change);
      return difference && !withPatch ? { ...difference, patch: "" } : difference;
    });
  }

  losses(changes: Change[]): Change[] {
    return lossesAmong(this.#objects, changes);
  }

  text(id: string): string {
    return this.#objects.has(id) ? decodeBytes(this.#objects.get(id)) : "";
  }

  /** Removes `spare`, or else whatever nothing refers to. `kept` and the followed folders' present files stay. */
  collect({ kept, spare }: { kept: string[]; spare?: string[] }): void {
    const needed = new Set(kept);
    for (const { state } of this.#entries()) for (const id of objectsOf(state)) needed.add(id);
    if (!spare) for (const [, id] of this.#keptStamps()) needed.add(id);
    for (const id of spare ?? this.#objects.writtenBefore(Date.now() - GRACE_MS))
      if (!needed.has(id)) this.#objects.remove(id);
  }

  /** So that the next process need not read the followed folders' files again. */
  keepStamps(): void {
    const lines = this.#entries().flatMap(({ stamp, state }) =>
      stamp ? objectsOf(state).map((id) => `${stamp}\t${id}`) : [],
    );
    try {
      if (lines.length > 0) writePrivateFile(this.#stampsFile, lines.join("\n"));
    } catch {
      // It only saves time.
    }
  }

  #entries(): { stamp: string; state: NonNullable<Change["before"]> }[] {
    const trees = [...this.#trees.values()].filter((tree) => tree instanceof Tree);
    return trees.flatMap((tree) => Array.from(tree.states(), ([, entry]) => entry));
  }

  #keptStamps(): [string, string][] {
    const isRecent = Date.now() - (statOf(this.#stampsFile)?.mtimeMs ?? 0) < this.#options.keepMs;
    const lines = (isRecent && readIfThere(this.#stampsFile)?.split("\n")) || [];
    return lines.map((line) => line.split("\t") as [string, string]);
  }
}
