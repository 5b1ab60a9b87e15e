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
  stopReason?: string;
}

/** The `kind` of a cost that every request of a session has again. */
export const CONSTANT = "constant";

/** Which records a report is about. */
export interface Selection {
  agentId?: string;
  sessionKey?: string;
  since?: number;
  until?: number;
}

/** Queries the data that a restore replaced. Gives no rows when that is missing or damaged. */
export type ReadReplaced = <Row>(sql: string) => Row[];
