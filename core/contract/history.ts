import type { HostMessage } from "./stages.ts";

/** Decides what a model sees of the earlier conversation, once the host has given Chela that job. */
export interface HistoryKeeper {
  /** For one turn of one transcript. */
  open(sessionKey: string, sessionId: string): TurnHistory;
  tokensOf(messages: readonly HostMessage[]): number;
}

export interface TurnHistory {
  /** Starts an attempt from the history that the host loaded. `read` supplies, slowly, what the host left out. */
  begin(messages: readonly HostMessage[], read?: () => Promise<HostMessage[]>): Promise<HistoryView>;
  /** Before each model call. `messages` is the view from `begin`. */
  beforeCall(messages: readonly HostMessage[], call: NextCall): Promise<HistoryView>;
  /** In place of `beforeCall`, for a runner that asks only once in a turn. */
  settle(windowTokens: number): Promise<HistoryView>;
  /** Resolves to nothing when no space can be freed. */
  compactStored(request: CompactionRequest): Promise<Compacted | undefined>;
  /** Resolves to false when this turn has ended before. */
  endTurn(key: string): Promise<boolean>;
  /** After a turn: whether to compact now, while the host's summariser can run. */
  wantsSummary(): boolean;
  /** What the user has not been told yet, once. */
  takeNotice(): { text: string; id: string } | undefined;
  readonly windowTokens: number;
}

export interface HistoryView {
  messages: HostMessage[];
  tokens: number;
  /** Changes whenever the view is no longer the previous one plus new messages. */
  epoch: string;
  /** In place of this call, have `compactStored` shorten the running turn. */
  cutsTurn?: boolean;
}

export interface NextCall {
  windowTokens: number;
  /** The running attempt, which the host appends to the view. */
  pendingTokens: number;
  /** The prompt that began the attempt. */
  prompt?: string;
  /** Whether the host can stop the attempt here, compact, and go on. */
  canCutTurn?: boolean;
}

export interface CompactionRequest {
  /** The whole stored context, the running turn included. */
  messages: readonly HostMessage[];
  /** Counts from 1 while the provider keeps refusing. */
  attempt: number;
  windowTokens?: number;
  /** `overflow`: the provider refused a request. `manual`: a person asked, and the host answers them.
   * `check`: the host stopped a turn between two calls. */
  cause?: "overflow" | "manual" | "check";
  /** Runs the host's summariser, which is a model call. Throws when that fails. */
  summarise(signal: AbortSignal): Promise<string | undefined>;
  signal?: AbortSignal;
}

export interface Compacted {
  summary: string;
  tokensBefore: number;
  tokensAfter: number;
  /** Whether a stored message stays in view. */
  keeps(message: HostMessage): boolean;
}
