/** What a model's prompt cache charges and keeps. Prices are shares of that of an uncached input token. */
export interface CacheTerms {
  read: number;
  write: number;
  /** From an entry's last use. */
  lifetimeMs: number;
  /** Set where an entry is found only this many content blocks back from the end of a request. */
  lookBackBlocks?: number;
}

/** The most common terms, for a model of which nothing is known. */
export const USUAL_CACHE: CacheTerms = { read: 0.1, write: 1.25, lifetimeMs: 300_000 };

export interface ModelCall {
  /** `provider/model`. */
  model: string;
  /** Uncached input tokens. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** Omitted when the model has no price, which is not the same as free. */
  costUsd?: number;
  /** What one uncached input token cost. */
  inputPriceUsd?: number;
  cache?: CacheTerms;
  windowTokens?: number;
  stopReason?: string;
}

/** The `kind` of a cost that every request of a session has again. */
export const CONSTANT = "constant";

/** The `kind` of a heartbeat's saving when no model was called. Otherwise its calls were given a small view. */
export const SKIPPED = "skipped";

/** Which records a report is about. */
export interface Selection {
  agentId?: string;
  sessionKey?: string;
  since?: number;
  until?: number;
}

/** Queries the data that a restore replaced. Gives no rows when that is missing or damaged. */
export type ReadReplaced = <Row>(sql: string) => Row[];
