import type { Database } from "../lib/sqlite/database.ts";
import { describeTrouble } from "../lib/sqlite/troubles.ts";
import { codeOf, messageOf, REDIS_DOWN } from "../lib/errors.ts";
import type { Awaitable } from "../contract/extension.ts";
import { redactSecrets } from "../lib/text/redact.ts";
import { setBounded } from "../lib/values.ts";

const REMEMBERED_FAULTS = 100;
/** A fault that has not been met for this long is over, and is news when it comes back. */
const OVER_AFTER_MS = 3_600_000;

export interface Fault {
  source: string;
  message: string;
  count: number;
  lastAt: number;
}

export interface FaultsOptions {
  seen: Map<string, Fault>;
  dataDir: string;
  now(): number;
  announce(fault: Fault): void;
}

/** Keeps a fault in Chela from reaching the host, and reports each distinct one once. */
export class Faults {
  readonly #options: FaultsOptions;

  constructor(options: FaultsOptions) {
    this.#options = options;
  }

  report(reporter: string, error: unknown): void {
    const { seen, dataDir, now, announce } = this.#options;
    const trouble = describeTrouble(dataDir, error);
    const isOutage = codeOf(error) === REDIS_DOWN;
    const source = isOutage ? "redis" : trouble ? "storage" : reporter;
    const message = trouble ?? redactSecrets(messageOf(error)).slice(0, 500);
    // One outage shows as a closed connection, a refused one and a time-out.
    const key = isOutage ? REDIS_DOWN : `${source}: ${message}`;
    const earlier = seen.get(key);
    const count = earlier && !this.#isOver(earlier) ? earlier.count + 1 : 1;
    const fault = setBounded(seen, key, { source, message, count, lastAt: now() }, REMEMBERED_FAULTS);
    if (count === 1) announce(fault);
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

  /** Writes a record that nobody waits for, now or once the database takes writes again. */
  writeSoon(source: string, db: Database, work: () => unknown): void {
    db.writeSoon(work, (error) => this.report(source, error));
  }

  /** Those that are not over. */
  list(): Fault[] {
    return [...this.#options.seen.values()].filter((fault) => !this.#isOver(fault));
  }

  #isOver({ lastAt }: Fault): boolean {
    return this.#options.now() - lastAt > OVER_AFTER_MS;
  }
}
