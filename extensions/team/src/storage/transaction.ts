import type { Team, TeamEvent } from "../team.ts";
import type { Change, Range, Shelves } from "./store.ts";

const MAX_TRIES = 100;

/** Records on this shelf are deleted once their rank, a time, has passed. */
export const EXPIRY = "expiry";
/** Records on this shelf are deleted with the conversation. */
export const ownedBy = (rootKey: string): string => `of:${rootKey}`;

/** One kind of record. Its shelves follow from its value, so they cannot fall out of step. */
export interface Table<T> {
  name: string;
  shelves(record: T): Shelves;
}

type Held = { table: Table<never>; expected: string | undefined; record: unknown };

export async function read<T>({ store }: Team, table: Table<T>, id: string): Promise<T | undefined> {
  const value = await store.get(`${table.name}:${id}`);
  return value === undefined ? undefined : JSON.parse(value);
}

/** A shelf that holds records of one table. */
export async function readShelf<T>({ store }: Team, shelf: string, range?: Range): Promise<T[]> {
  return (await store.list(shelf, range)).map((row) => JSON.parse(row.value));
}

/** Records that are read here may be changed in place. Events reach the journal only after the commit. */
export class Transaction {
  readonly team: Team;
  readonly now: number;
  readonly events: TeamEvent[] = [];
  readonly #held = new Map<string, Held>();

  constructor(team: Team) {
    this.team = team;
    this.now = team.now();
  }

  async get<T>(table: Table<T>, id: string): Promise<T | undefined> {
    return (await this.#hold(table, id)).record as T | undefined;
  }

  /** `undefined` deletes the record. */
  async set<T, Value extends T | undefined>(table: Table<T>, id: string, record: Value): Promise<Value> {
    (await this.#hold(table, id)).record = record;
    return record;
  }

  changes(): Change[] {
    return Array.from(this.#held, ([key, { table, expected, record }]) => {
      const value = record === undefined ? undefined : JSON.stringify(record);
      if (value === expected) return { key, expected };
      return { key, expected, next: value === undefined ? null : { value, shelves: table.shelves(record as never) } };
    });
  }

  async #hold(table: Table<never>, id: string): Promise<Held> {
    const key = `${table.name}:${id}`;
    let held = this.#held.get(key);
    if (!held) {
      const expected = await this.team.store.get(key);
      held = { table, expected, record: expected === undefined ? undefined : JSON.parse(expected) };
      this.#held.set(key, held);
    }
    return held;
  }
}

/** Runs `work` again whenever someone else changed what it read, so it must have no other effect. */
export async function transact<T>(team: Team, work: (tx: Transaction) => Promise<T>): Promise<T> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const tx = new Transaction(team);
    const result = await work(tx);
    const changes = tx.changes();
    if (changes.some(({ next }) => next !== undefined) && !(await team.store.commit(changes))) continue;
    for (const event of tx.events) team.record(event);
    return result;
  }
  throw new Error("The team's store is too busy, and nothing was changed. Try again.");
}
