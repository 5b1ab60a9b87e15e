import type { Change, Range, Row, Shelves, Store } from "./store.ts";

type Place = { rank: number; key: string };

function positionOf(places: Place[], { rank, key }: Place): number {
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const place = places[middle] as Place;
    if (place.rank < rank || (place.rank === rank && place.key < key)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** For simulations, and for programs that need no durability. */
export class MemoryStore implements Store {
  readonly #records = new Map<string, { value: string; shelves: Shelves }>();
  readonly #shelves = new Map<string, Place[]>();

  async get(key: string): Promise<string | undefined> {
    return this.#records.get(key)?.value;
  }

  async list(
    shelf: string,
    { upTo = Infinity, limit = Infinity, prefix = "", highestFirst }: Range = {},
  ): Promise<Row[]> {
    const places = this.#shelves.get(shelf) ?? [];
    const rows: Row[] = [];
    for (const { key, rank } of highestFirst ? places.toReversed() : places) {
      if (rows.length >= limit || (rank > upTo && !highestFirst)) break;
      if (rank <= upTo && key.startsWith(prefix))
        rows.push({ key, rank, value: this.#records.get(key)?.value as string });
    }
    return rows;
  }

  async commit(changes: readonly Change[]): Promise<boolean> {
    if (changes.some(({ key, expected }) => this.#records.get(key)?.value !== expected)) return false;
    for (const { key, next } of changes) {
      if (next === undefined) continue;
      this.#reshelve(key, this.#records.get(key)?.shelves ?? {}, next?.shelves ?? {});
      if (next) this.#records.set(key, next);
      else this.#records.delete(key);
    }
    return true;
  }

  #reshelve(key: string, before: Shelves, after: Shelves): void {
    for (const shelf of Object.keys({ ...before, ...after })) {
      const [from, to] = [before[shelf], after[shelf]];
      if (from === to) continue;
      const places = this.#shelves.get(shelf) ?? [];
      this.#shelves.set(shelf, places);
      if (from !== undefined) places.splice(positionOf(places, { rank: from, key }), 1);
      if (to !== undefined) places.splice(positionOf(places, { rank: to, key }), 0, { rank: to, key });
    }
  }
}
