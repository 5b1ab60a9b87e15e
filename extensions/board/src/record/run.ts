// What is remembered of a session's latest turn, to know where its next node belongs.
import type { LlmDiagnostics } from "../tree/node.ts";
import type { PreparedChange } from "../tree/writes.ts";

export interface CallNodes {
  actionId: string;
  /** The wrapper or script that made the call. */
  wrapperId?: string;
  observationId?: string;
  failed?: boolean;
  /** Of the text in the observation, so that the same result is not stored again. */
  chars?: number;
  waits?: boolean;
  /** The result stages see only the long strings of a Code Mode script's answer. */
  isScript?: boolean;
  /** The observation holds what the model read, which nothing later improves on. */
  delivered?: boolean;
}

export interface Run {
  sessionKey: string;
  runId?: string;
  request: string;
  byPerson: boolean;
  subagent: boolean;
  channel?: string;
  /** The turn that this wake-up goes on with, until it has taken over its nodes. `latest` is the newest request. */
  continues?: Run | "latest";
  /** Set on a heartbeat until it has something to show. */
  unshown?: PreparedChange[];
  /** On a heartbeat: the last turn that is on the board. */
  before?: Run;
  /** The host's own upkeep, which is not recorded. */
  isChore: boolean;
  /** It ended its turn to wait for subagents. */
  waits?: boolean;
  /** A change to its plan may still be queued. */
  plans?: boolean;
  /** The turn that started this subagent. */
  spawner?: Run;
  /** Made with the turn's first work, so that a refused turn leaves nothing in progress. */
  rootId?: string;
  treeId?: string;
  /** The step that new work goes under. */
  stepId?: string;
  /** The steps that this turn made or moved. */
  steps: Set<string>;
  /** The newest node under each step and subagent: what the conclusion joins. */
  tips: Map<string, string>;
  calls: Map<string, CallNodes>;
  /** When the model was last given something to answer. */
  waitingSince: number;
  /** What the host said of the model call whose message comes next. */
  timing?: Pick<LlmDiagnostics, "latencyMs" | "rawInputLength">;
  /** Of the latest model call. */
  diagnostics?: LlmDiagnostics;
  /** Why the latest reply is no answer. */
  failure?: string;
  ended?: boolean;
  /** The nodes that show what it did to files. */
  editIds?: string[];
}
