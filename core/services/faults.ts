import { type State, sharedMap } from "../contract/state.ts";
import { codeOf, messageOf, REDIS_DOWN } from "../lib/errors.ts";
import type { Database } from "../lib/sqlite/database.ts";
import { describeTrouble } from "../lib/sqlite/troubles.ts";
import { redactSecrets } from "../lib/text/redact.ts";
import type { Awaitable } from "../lib/values.ts";

/** A fault that has not been met for this long is over, and is news when it comes back. */
const OVER_AFTER_MS = 3_600_000;

export interface Fault {
  source: string;
  message: string;
  count: number;
  lastAt: number;
}

const seenFaults = sharedMap<Fault>("core.faults", 100);

export interface FaultsOptions {
  state: State;
  dataDir: string;
  now(): number;
  announce(fault: Fault): void;
}

/** Keeps a fault in Chela from reaching the host, and reports each distinct one once. */
export class Faults {
  readonly #source: string;
  readonly #options: FaultsOptions;

  constructor(source: string, options: FaultsOptions) {
    this.#source = source;
    this.#options = options;
  }

  /** The same, reporting under another name. */
  as(source: string): Faults {
    return new Faults(source, this.#options);
  }

  report(error: unknown): void {
    const { state, dataDir, now, announce } = this.#options;
    const seen = state(seenFaults);
    const trouble = describeTrouble(dataDir, error);
    const isOutage = codeOf(error) === REDIS_DOWN;
    const source = isOutage ? "redis" : trouble ? "storage" : this.#source;
    const message = trouble ?? redactSecrets(messageOf(error)).slice(0, 500);
    // One outage shows as a closed connection, a refused one and a time-out.
    const key = isOutage ? REDIS_DOWN : `${source}: ${message}`;
    const earlier = seen.get(key);
    const count = earlier && !this.#isOver(earlier) ? earlier.count + 1 : 1;
    const fault = { source, message, count, lastAt: now() };
    seen.set(key, fault);
    if (count === 1) announce(fault);
  }

  async contain<T>(work: () => Awaitable<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }

  containSync<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }

  /** For work that nobody waits for: an unhandled rejection would end the gateway. */
  background(work: Promise<unknown>): void {
    work.catch((error) => this.report(error));
  }

  /** Writes a record that nobody waits for, now or once the database takes writes again. */
  writeSoon(db: Database, work: () => unknown): void {
    db.writeSoon(work, (error) => this.report(error));
  }

  /** Those that are not over. */
  list(): Fault[] {
    return [...this.#options.state(seenFaults).values()].reverse().filter((fault) => !this.#isOver(fault));
  }

  #isOver({ lastAt }: Fault): boolean {
    return this.#options.now() - lastAt > OVER_AFTER_MS;
  }
}
