/** A shelf is a list of keys in order of rank, and then of key. This gives one record's rank on each of its shelves. */
export type Shelves = Record<string, number>;

export interface Row {
  key: string;
  value: string;
  rank: number;
}

export interface Range {
  /** The highest rank to return. */
  upTo?: number;
  limit?: number;
  /** Only keys that start with it. */
  prefix?: string;
  highestFirst?: boolean;
}

export interface Change {
  key: string;
  /** What the key must hold now. `undefined` means that it must be absent. */
  expected: string | undefined;
  /** The new value with all of its shelves, or `null` to delete it. Omitted, the key is only checked. */
  next?: { value: string; shelves: Shelves } | null;
}

/**
 * All that the team needs of storage. It knows nothing of tasks, so every back end runs the same policy.
 * `fixtures/contract.ts` tests an implementation.
 */
export interface Store {
  get(key: string): Promise<string | undefined>;
  /** Costs what it returns, however long the shelf is. */
  list(shelf: string, range?: Range): Promise<Row[]>;
  /** Applies every change, durably, or none when a key is not as expected. Atomic across processes. */
  commit(changes: readonly Change[]): Promise<boolean>;
}
