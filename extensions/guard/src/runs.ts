import { type Cx, type Scope, sharedMap } from "../../../core/sdk.ts";
import type { Effect } from "./risk/finding.ts";

const runs = sharedMap<Run>("guard.runs", 1000);

/** What the guard remembers until a turn ends. */
export interface Run {
  /** It has read outside content that was marked. */
  tainted: boolean;
  counts: { delete: number; send: number };
  /** The held calls that the owner was asked about. */
  asked: Set<string>;
  /** Model calls that ended with a budget used up. */
  overspentCalls: number;
  /** What is left of the last model call's cost, and how many of its tool calls have yet to share it. */
  cost?: { usd?: number; tokens: number; shares: number };
  /** What the owner's message allows. Set once that message has been heard. */
  consent?: Consent;
  hasAnswered?: boolean;
  /** The calls that the owner let past a rule. */
  permitted: Set<string>;
  /** The files that it has made. */
  made: Set<string>;
  /** The changes to files that have been checked against the rules. */
  seenEdits: Set<string>;
  /** For the owner to read under the reply, by topic. */
  replyLines: Map<string, string>;
}

export interface Consent {
  /** The rules from before the message. One that the message itself lays down is not waived by it. */
  rules: string[];
  grants: Grant[];
  /** The paths and effects that have had their one time. */
  spent: Set<string>;
}

export interface Grant {
  effect: Effect;
  /** The words that say which thing. */
  about: string;
  /** It answers a question, and is not just an order. */
  confirms: boolean;
}

export function runOf(cx: Cx, { sessionKey, runId }: Scope): Run {
  const key = `${sessionKey}\n${runId}`;
  const run = cx.state(runs).get(key) ?? {
    tainted: false,
    counts: { delete: 0, send: 0 },
    asked: new Set(),
    overspentCalls: 0,
    permitted: new Set(),
    made: new Set(),
    seenEdits: new Set(),
    replyLines: new Map(),
  };
  cx.state(runs).set(key, run);
  return run;
}

/** Nobody reads what a cron job or a heartbeat is told. */
export const isUnattended = (cx: Cx<"sessions">, scope: Scope): boolean => cx.sessions.waiterOf(scope) === undefined;
