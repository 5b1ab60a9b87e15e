import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../errors.ts";

export const LOCK_PATIENCE_MS = 5000;
/** What a write still gets once the lock has outlasted its patience. */
const LEAST_PATIENCE_MS = 100;
/** A lock that is met again within this time is taken for the same one. */
const SAME_LOCK_MS = 60_000;

/**
 * Waits for another process's lock. Patience counts from when any write first met that lock: a turn makes a dozen
 * writes, and if each waited in full, the host would give up on Chela's hooks and refuse the turn.
 */
export class LockWait {
  #since = 0;
  #seenAt = Number.NEGATIVE_INFINITY;

  get isLocked(): boolean {
    return performance.now() - this.#seenAt < SAME_LOCK_MS;
  }

  /** Tries once, and notes how that went. */
  attempt<T>(write: () => T): T {
    let isBusy = false;
    try {
      return write();
    } catch (error) {
      isBusy = codeOf(error).startsWith("SQLITE_BUSY");
      throw error;
    } finally {
      if (!this.isLocked) this.#since = performance.now();
      this.#seenAt = isBusy ? performance.now() : Number.NEGATIVE_INFINITY;
    }
  }

  /** The first try happens before this returns. */
  async persist<T>(write: () => T, patienceMs: number): Promise<T> {
    const now = performance.now();
    const least = now + Math.min(patienceMs, LEAST_PATIENCE_MS);
    const deadline = Math.max(least, (this.isLocked ? this.#since : now) + patienceMs);
    for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 2, 400)) {
      try {
        return this.attempt(write);
      } catch (error) {
        if (!this.isLocked || performance.now() > deadline) throw error;
      }
      await sleep(pauseMs * (0.5 + Math.random()));
    }
  }
}
