import { DAY_MS } from "../../lib/time.ts";

/** How long the record of an evicted original stays. */
export const TOMBSTONE_MS = 365 * DAY_MS;
export const ARCHIVE_FULL =
  "the archive is full, so output goes uncut. Raise archive.maxMegabytes, or delete old sessions";

/** A transcript's claim on an original. */
export interface Holder {
  hash: string;
  sessionKey: string;
  sessionId: string;
  /** Its conversation, for gateways that do not know the session. Only a shared store keeps it. */
  rootKey?: string;
  /** Where it came from, for people and models: `exec: npm test`. */
  label: string;
  /** The kind of content, or an empty string. */
  kind: string;
  at: number;
}

export interface ArchiveLimits {
  maxBytes: number;
  /** When set, the oldest originals go even while their sessions live. */
  capacity?: number;
  /** When set, an original goes this long after it was last stored. */
  ttlMs?: number;
}

export type Stored = { holders: Holder[] } & ({ bytes: Buffer } | { evictedAt: number });

/** Where originals live. Asynchronous, so that a server can stand behind it. */
export interface ArchiveStore {
  /** Stores all or nothing, durably, or throws. */
  put(items: { holder: Holder; bytes: Buffer }[], limits: ArchiveLimits): Promise<void>;
  get(hash: string): Promise<Stored | undefined>;
  /** Newest first. */
  heldBy(sessionKey: string): Promise<Holder[]>;
  /** Lets the size cap evict what only this transcript holds. */
  end(sessionKey: string, sessionId: string): Promise<void>;
  /** Deletes what only this conversation holds. */
  forget(sessionKey: string): Promise<void>;
  prune(now: number, limits: ArchiveLimits): Promise<void>;
  size(): Promise<{ originals: number; bytes: number }>;
}
