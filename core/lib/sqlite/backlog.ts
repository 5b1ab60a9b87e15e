import { LOCK_PATIENCE_MS } from "./lock-wait.ts";
import { troubleOf } from "./troubles.ts";

const MAX_WAITING = 5000;
const QUICK_RETRY_MS = 50;
const SLOW_RETRY_MS = 1000;

interface Waiting {
  write(): unknown;
  onFault(error: unknown): void;
  since: number;
}

/** Writes that nobody waits for, kept in order for as long as the database refuses them. */
export class Backlog {
  readonly #waiting: Waiting[] = [];
  #timer?: NodeJS.Timeout;
  #isDraining = false;

  add(write: Waiting["write"], onFault: Waiting["onFault"]): void {
    if (this.#waiting.length < MAX_WAITING) this.#waiting.push({ write, onFault, since: performance.now() });
    if (!this.#timer) this.drain();
  }

  /** Writes all that it can. Never throws. */
  drain(): void {
    if (this.#isDraining) return;
    this.#isDraining = true;
    this.#stopTimer();
    while (this.#waiting[0] && this.#settle(this.#waiting[0])) this.#waiting.shift();
    this.#isDraining = false;
  }

  /** Tries once more, and gives the rest up. */
  close(): void {
    this.drain();
    this.#stopTimer();
    this.#waiting.length = 0;
  }

  /** False when the write is to be tried again. */
  #settle({ write, onFault, since }: Waiting): boolean {
    try {
      write();
      return true;
    } catch (error) {
      const kind = troubleOf(error)?.kind;
      // A short lock is no fault, and a program that is about to end stays for it.
      const isShortLock = kind === "locked" && performance.now() - since < LOCK_PATIENCE_MS;
      if (!isShortLock) onFault(error);
      // A damaged table would hold up the writes to all others.
      if (!kind || kind === "corrupt") return true;
      const retry = (): void => this.drain();
      this.#timer = isShortLock ? setTimeout(retry, QUICK_RETRY_MS) : setTimeout(retry, SLOW_RETRY_MS).unref();
      return false;
    }
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
