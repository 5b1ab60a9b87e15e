import { LRUCache } from "lru-cache";
import { DAY_MS } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";

const KEPT_DAYS = 90;
const REMEMBERED = 20_000;

export const renderingsTable = `
  CREATE TABLE compress_renderings (key TEXT PRIMARY KEY, bytes BLOB, lossy INTEGER NOT NULL, used_at INTEGER NOT NULL);
`;

/** How a result was first sent. Without bytes, it went as it came. */
export interface Rendering {
  bytes: Buffer | null;
  lossy: number;
}

type Kept = Rendering & { usedAt: number };

export const UNCHANGED: Rendering = { bytes: null, lossy: 0 };

/** Each result's first rendering, which every later request repeats so that the provider's cache holds. */
export class Renderings {
  readonly #cx: Cx<"db">;
  readonly #recent = new LRUCache<string, Kept>({ max: REMEMBERED });

  constructor(cx: Cx<"db">) {
    this.#cx = cx;
  }

  get(key: string): Rendering | undefined {
    const { db, faults } = this.#cx;
    const kept = this.#recent.get(key) ?? faults.containSync(() => this.#read(key));
    if (!kept) return undefined;
    if (kept.usedAt < this.#cx.now() - DAY_MS) {
      kept.usedAt = this.#cx.now();
      faults.background(
        db.write(() => db.run("UPDATE compress_renderings SET used_at = ? WHERE key = ?", kept.usedAt, key)),
      );
    }
    this.#recent.set(key, kept);
    return kept;
  }

  /** Resolves to the rendering that stands, which is another request's if that came first. One that cannot be stored is not used. */
  async keep(key: string, { bytes, lossy }: Rendering): Promise<Rendering> {
    const { db, faults } = this.#cx;
    const usedAt = this.#cx.now();
    const store = (): Kept | undefined => {
      db.run("INSERT OR IGNORE INTO compress_renderings VALUES (?, ?, ?, ?)", key, bytes, lossy, usedAt);
      return this.#read(key);
    };
    const stored = await faults.contain(() => db.write(store, { durable: bytes !== null, patienceMs: 1000 }));
    const kept = this.#recent.get(key) ?? stored ?? { ...UNCHANGED, usedAt };
    this.#recent.set(key, kept);
    return kept;
  }

  #read(key: string): Kept | undefined {
    return this.#cx.db.get("SELECT bytes, lossy, used_at AS usedAt FROM compress_renderings WHERE key = ?", key);
  }
}

export async function pruneRenderings({ db, now }: Cx<"db">): Promise<void> {
  await db.write(() => db.run("DELETE FROM compress_renderings WHERE used_at < ?", now() - KEPT_DAYS * DAY_MS));
}
