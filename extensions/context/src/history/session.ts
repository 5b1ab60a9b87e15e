import type { Audience, CacheTerms, PressureReading } from "../../../../core/sdk.ts";
import { emptyLedger, type Ledger } from "../ledger/ledger.ts";
import type { Entry, Nested } from "./entries.ts";
import type { Message } from "./messages.ts";

export const REMEMBERED_CUT_KEYS = 50;

/** Until a call reports its usage: the host's system prompt and tools, as they come by default. */
export const USUAL_OVERHEAD_TOKENS = 8000;

export type Bias = "normal" | "aggressive" | "rescue";
export type StepKind = "prune" | "collapse" | "compact";

/** One recorded change to what the model had already seen. */
export interface HistoryStep {
  kind: StepKind;
  at: number;
  tokensBefore: number;
  tokensAfter: number;
  /** The provider had refused a request as too long. */
  overflow?: boolean;
}

export interface Recovery {
  bias: Bias;
  /** Turn ends still to watch after a compaction, its own turn's included. */
  turnsLeft: number;
  /** Recent files whose text the last compaction took out of view. */
  watched: string[];
  rereads: number;
  /** Something went wrong during this turn, so it is not a calm one. */
  troubled: boolean;
  /** Files that had to be read again, newest first. */
  keep: string[];
}

export interface CacheHealth {
  lastCallAt: number;
  lastPromptTokens: number;
  /** Prompt tokens and cache reads over all calls. */
  promptTokens: number;
  readTokens: number;
  /** Misses that no history step and no pause explains. */
  misses: number;
  /** The longest pause after which the cache still answered. */
  survivedMs: number;
  /** Those of the latest call's model. */
  terms?: CacheTerms;
  model?: string;
  /** How much the prompt has grown from call to call, over how many calls. */
  growth?: { tokens: number; calls: number };
  /** The next call follows a history step. */
  rewritten: boolean;
}

/** What an Ollama server has shown of its window. */
export interface Server {
  model: string;
  configured: number;
  window: number;
  /** The largest prompt that it took: its reported size, our estimate of its history, and its kind of turn. */
  largest: { reported: number; sent: number; kind: string };
}

/** A turn that may have left something to be done later. */
export interface Watch {
  id: number;
  at: number;
  asked: string;
  said: string;
  /** It is in a language whose cues are not known. */
  isUnsure: boolean;
  isOver?: boolean;
}

/** What the disk has shown of a file. Contents are known by their digests. */
export interface Sighting {
  path: string;
  since: number;
  /** Absent when the conversation had changed it before. */
  first?: string;
  last: string;
  /** Its size and time, which spare reading it again. */
  stamp?: string;
  /** When it was last found to differ. */
  changedAt?: number;
  /** It was only a word in a command. */
  isNamedOnly?: boolean;
}

/** All that the engine keeps of one transcript. Plain data: the gateway's copies of Chela share it. */
export interface Session {
  sessionKey: string;
  sessionId: string;
  /** What is still in view after `head`. */
  entries: Entry[];
  /** The keys of the last entries that were cut, to find the place again in what the host offers. */
  cutKeys: string[];
  /** Prompts with which the host resumed a turn. It does not store them, so each is put back after its entry. */
  resumptions: { after?: string; message: Message }[];
  /** How much like a mask the latest attempt's messages held before they were stored, and the entry that they follow. */
  unmasked?: { after?: string; masks: number };
  /** Calls that the running turn's scripts made. */
  waiting?: (Nested & { parentId: string; startedAt: number })[];
  ledger: Ledger;
  /** The ledger as it was written at the last step, and as the model reads it until the next. */
  head?: Message;
  headTokens: number;
  /** Who read the latest turn, and whether its history held anything that depends on that. */
  lastReaders?: { audience: string; hasOwn: boolean };
  /** Whose pinned facts `head` holds. */
  pinnedFor?: Audience;
  windowTokens: number;
  server?: Server;
  /** Reported usage less the estimate: system prompt, tools, and the estimate's error. */
  overheadTokens: number;
  /** The running turn, which the host appends after the engine. */
  pendingTokens: number;
  /** The part of it that no request has held yet. */
  newTokens?: number;
  /** The latest call read, searched or edited, so the next is likely to need what is in view. */
  isMidWork?: boolean;
  /** The estimate for the request in flight. */
  sentTokens?: number;
  /** The running attempt has bound thinking, or a read that points back, which a change before it would void. */
  signed: boolean;
  /** Whether the agent can call `headroom_retrieve`. */
  canRetrieve: boolean;
  /** Digests of recent prompts that no person wrote, with their origin. */
  machinePrompts: Record<string, string>;
  /** `until` is the latest turn that was searched, and `count` the highest id. */
  watches?: { until: number; count: number; open: Watch[] };
  /** When a heartbeat was last shown the latest turns. */
  lastBeatAt?: number;
  /** When the engine met the transcript's first message. */
  beganAt?: number;
  disk?: Sighting[];
  /** Where the latest errand begins, as the time of its first message. */
  errandAt?: number;
  /** It has edited a file, or run tests or a build. */
  isCoding?: boolean;
  /** How many requests the provider refused as too long. */
  overflows?: number;
  stepCount: number;
  lastStep?: HistoryStep;
  /** What the user has not been told yet. */
  notice?: HistoryStep;
  recovery: Recovery;
  cache: CacheHealth;
  readings: PressureReading[];
  lastCommit?: string;
}

export function newSession(sessionKey: string, sessionId: string): Session {
  return {
    sessionKey,
    sessionId,
    entries: [],
    cutKeys: [],
    resumptions: [],
    ledger: emptyLedger(),
    headTokens: 0,
    windowTokens: 0,
    overheadTokens: 0,
    pendingTokens: 0,
    signed: false,
    canRetrieve: false,
    machinePrompts: {},
    stepCount: 0,
    recovery: { bias: "normal", turnsLeft: 0, watched: [], rereads: 0, troubled: false, keep: [] },
    cache: {
      lastCallAt: 0,
      lastPromptTokens: 0,
      promptTokens: 0,
      readTokens: 0,
      misses: 0,
      survivedMs: 0,
      rewritten: false,
    },
    readings: [],
  };
}
