import { messageOf } from "./errors.ts";
import type { Awaitable } from "./extension.ts";
import { redactSecrets } from "./text/redact.ts";
import { setBounded } from "./values.ts";

const REMEMBERED_FAULTS = 100;

export interface Fault {
  source: string;
  message: string;
  count: number;
}

/** Keeps a fault in Chela from reaching the host, and reports each distinct one once. */
export class Faults {
  readonly #seen: Map<string, Fault>;
  readonly #announce: (fault: Fault) => void;

  constructor(seen: Map<string, Fault>, announce: (fault: Fault) => void) {
    this.#seen = seen;
    this.#announce = announce;
  }

  report(source: string, error: unknown): void {
    const message = redactSecrets(messageOf(error)).slice(0, 500);
    const key = `${source}: ${message}`;
    const fault = setBounded(this.#seen, key, this.#seen.get(key) ?? { source, message, count: 0 }, REMEMBERED_FAULTS);
    if (++fault.count === 1) this.#announce(fault);
  }

  async contain<T>(source: string, work: () => Awaitable<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.report(source, error);
      return undefined;
    }
  }

  containSync<T>(source: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.report(source, error);
      return undefined;
    }
  }

  /** For work that nobody waits for: an unhandled rejection would end the gateway. */
  background(source: string, work: Promise<unknown>): void {
    work.catch((error) => this.report(source, error));
  }

  list(): Fault[] {
    return [...this.#seen.values()];
  }
}
