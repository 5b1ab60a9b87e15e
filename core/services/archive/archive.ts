import type { Scope } from "../../contract/scope.ts";
import { decodeOriginal, encodeOriginal, hashOf, RETRIEVE_TOOL } from "../../lib/marker.ts";
import { clipLine } from "../../lib/text/clip.ts";
import { redactSecrets } from "../../lib/text/redact.ts";
import type { Data } from "../data.ts";
import type { Faults } from "../faults.ts";
import type { RedisLink } from "../redis/link.ts";
import { PROXY_KEY, type Sessions } from "../sessions.ts";
import { archiveSettings } from "../settings/core-tables.ts";
import type { Settings } from "../settings/settings.ts";
import { RedisArchiveStore } from "./redis-store.ts";
import { SharedArchiveStore } from "./shared-store.ts";
import { SqliteArchiveStore } from "./sqlite-store.ts";
import type { ArchiveLimits, ArchiveStore, Holder } from "./store.ts";

export interface Original {
  text: string;
  /** Where it came from, as in `exec: npm test`. */
  label: string;
  kind?: string;
  /** The file that the text was read from, when it was not UTF-8. */
  bytes?: Buffer;
}

export type Lookup =
  | { state: "found"; text: string; bytes: Buffer; holder: Holder }
  | { state: "evicted"; at: number }
  | { state: "unknown" };

/** A marker may be left only where the agent can redeem it. */
export function canRetrieve(scope: Scope): boolean {
  return scope.visibleTools.includes(RETRIEVE_TOOL);
}

interface Needs {
  db: Data;
  faults: Faults;
  now(): number;
  settings: Settings;
  sessions: Sessions;
  redis(): RedisLink | undefined;
}

/** Everything that was cut from a model's view, by hash. Texts come back as stored: redact before showing a model. */
export class Archive {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Resolves to the hash once the text is safe on disk. When it rejects, the text must not be cut. */
  async put(scope: Scope, original: Original): Promise<string> {
    return (await this.putAll(scope, [original]))[0] as string;
  }

  /** Several at the price of one write: all are stored, or none. */
  async putAll(scope: Scope, originals: readonly Original[]): Promise<string[]> {
    const { sessionKey, transcriptId: sessionId, rootKey, local } = scope;
    const at = this.#needs.now();
    const items = originals.map(({ text, label, kind = "", bytes = encodeOriginal(text) }) => {
      return {
        bytes,
        holder: {
          hash: hashOf(bytes),
          sessionKey,
          sessionId,
          rootKey,
          label: clipLine(redactSecrets(label), 120),
          kind,
          at,
        },
      };
    });
    const store = this.#storeFor(sessionKey);
    await store.put(items, this.#limits());
    // No host ever ends these sessions, so the size cap may always take their oldest.
    if (local || sessionKey.startsWith(PROXY_KEY)) await store.end(sessionKey, sessionId);
    return items.map(({ holder }) => holder.hash);
  }

  /** A conversation reads its own originals, its parents' and its subagents'. The machine's user reads all. */
  async get(scope: Scope, hash: string): Promise<Lookup> {
    const stored =
      (await this.#storeFor(scope.sessionKey).get(hash)) ?? (await this.#storeFor(scope.rootKey).get(hash));
    const { sessions } = this.#needs;
    const holder = stored?.holders.find(
      ({ sessionKey, rootKey }) =>
        scope.local ||
        rootKey === scope.rootKey ||
        sessionKey === PROXY_KEY ||
        // An agent behind the proxy redeems its markers in the gateway, which never sees the credential.
        (sessionKey.startsWith(PROXY_KEY) && !scope.sessionKey.startsWith(PROXY_KEY)) ||
        sessions.lineage(sessionKey).at(-1) === scope.rootKey,
    );
    if (!stored || !holder) return { state: "unknown" };
    return "bytes" in stored
      ? { state: "found", text: decodeOriginal(stored.bytes), bytes: stored.bytes, holder }
      : { state: "evicted", at: stored.evictedAt };
  }

  /** What this conversation archived, newest first. */
  list({ sessionKey }: Scope): Promise<Holder[]> {
    return this.#storeFor(sessionKey).heldBy(sessionKey);
  }

  end(sessionKey: string, sessionId: string): Promise<void> {
    return this.#storeFor(sessionKey).end(sessionKey, sessionId);
  }

  forget(sessionKey: string): Promise<void> {
    return this.#storeFor(sessionKey).forget(sessionKey);
  }

  prune(): Promise<void> {
    return this.#storeFor("").prune(this.#needs.now(), this.#limits());
  }

  size(): Promise<{ originals: number; bytes: number }> {
    return this.#storeFor("").size();
  }

  /** What the size cap may not evict. Of a server, only the total is known. */
  async heldBytes(): Promise<number> {
    return this.#needs.redis() ? (await this.size()).bytes : new SqliteArchiveStore(this.#needs.db).heldBytes();
  }

  #storeFor(sessionKey: string): ArchiveStore {
    const { db, faults } = this.#needs;
    const [own, redis] = [db.for({ sessionKey }), this.#needs.redis()];
    if (redis && own === db) return new SharedArchiveStore(new RedisArchiveStore(redis), db, faults);
    return new SqliteArchiveStore(own);
  }

  #limits(): ArchiveLimits {
    const { maxMegabytes, capacity, ttlHours } = this.#needs.settings.get(archiveSettings);
    return { maxBytes: maxMegabytes * 2 ** 20, capacity, ttlMs: ttlHours * 3_600_000 };
  }
}
