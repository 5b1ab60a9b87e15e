import type { RedisLink } from "../redis/link.ts";
import { END, FORGET, GET, HELD_BY, PRUNE, PUT, SIZE } from "./redis-scripts.ts";
import {
  ARCHIVE_FULL,
  type ArchiveLimits,
  type ArchiveStore,
  type Holder,
  type Stored,
  TOMBSTONE_MS,
} from "./store.ts";

const AREA = "archive";

const parseHolders = (texts: (string | Buffer)[]): Holder[] =>
  texts.map((text): Holder => JSON.parse(text.toString())).sort((a, b) => b.at - a.at);

/** Every gateway reads all originals. Each has an `agent:main:main`, so it lists, ends and forgets only its own claims. */
export class RedisArchiveStore implements ArchiveStore {
  readonly #link: RedisLink;

  constructor(link: RedisLink) {
    this.#link = link;
  }

  async put(items: { holder: Holder; bytes: Buffer }[], { maxBytes, capacity = 0 }: ArchiveLimits): Promise<void> {
    const fields = items.flatMap(({ holder, bytes }) => {
      const owner = this.#owner(holder.sessionKey);
      return [
        holder.hash,
        owner,
        JSON.stringify([owner, holder.sessionId, holder.hash]),
        JSON.stringify(holder),
        bytes,
      ];
    });
    const stored = await this.#link.script(AREA, PUT, [maxBytes, capacity, items[0]?.holder.at ?? 0, ...fields]);
    if (!stored) throw new Error(ARCHIVE_FULL);
  }

  async get(hash: string): Promise<Stored | undefined> {
    const [texts, evictedAt, bytes] = await this.#link.script<[Buffer[], Buffer, Buffer | null]>(
      AREA,
      GET,
      [hash],
      "bytes",
    );
    const holders = parseHolders(texts);
    if (bytes) return { holders, bytes };
    return evictedAt.length > 0 ? { holders, evictedAt: Number(evictedAt.toString()) } : undefined;
  }

  async heldBy(sessionKey: string): Promise<Holder[]> {
    return parseHolders(await this.#link.script(AREA, HELD_BY, [this.#owner(sessionKey)]));
  }

  async end(sessionKey: string, sessionId: string): Promise<void> {
    const owner = this.#owner(sessionKey);
    await this.#link.script(AREA, END, [owner, JSON.stringify([owner, sessionId]).slice(0, -1)]);
  }

  async forget(sessionKey: string): Promise<void> {
    await this.#link.script(AREA, FORGET, [this.#owner(sessionKey)]);
  }

  async prune(now: number, { ttlMs }: ArchiveLimits): Promise<void> {
    await this.#link.script(AREA, PRUNE, [now, ttlMs ? now - ttlMs : "-inf", now - TOMBSTONE_MS]);
  }

  async size(): Promise<{ originals: number; bytes: number }> {
    const [originals, bytes] = await this.#link.script<[number, number]>(AREA, SIZE, []);
    return { originals, bytes };
  }

  #owner(sessionKey: string): string {
    return `${this.#link.place.gateway}:${sessionKey}`;
  }
}
