import type { Awaitable } from "../lib/values.ts";
import type { CallFacts } from "./host/tools.ts";
import type { ModelCall } from "./records.ts";
import type { Scope } from "./scope.ts";

/** Where an extension joins a turn. Each stage runs in the bundle's order, and a throw skips only that extension. */
export interface Stages {
  /** The `provider/model` to run this turn on, in place of the agent's own. */
  model?(scope: Scope): string | undefined;
  /** Joins the system prompt, so it must not change within a session unless the owner changes a setting. */
  instructions?(scope: Scope): Awaitable<string | undefined>;
  /** Text for this turn only. `budgetTokens` is what earlier extensions left; a longer note is dropped. */
  note?(scope: Scope, budgetTokens: number): Awaitable<string | undefined>;
  /** Its notes hold what is not this conversation's own, so history keeps them for the turn's readers alone. */
  notesArePrivate?: true;
  /** Before a heartbeat or a cron run. True ends it without a model call, a message or an error. Its events wait. */
  skipsBackground?(scope: Scope, run: BackgroundRun): Awaitable<boolean>;
  /** Once per run, before its first model call. */
  turnStart?(scope: Scope): Awaitable<{ refuse: string } | undefined>;
  /** Before a real tool runs: never the `tool_call` wrapper or Code Mode's script. A block ends the round. */
  call?(call: ToolCall): Awaitable<Verdict | undefined>;
  /** After every `call` stage, with their joint verdict. */
  decided?(call: ToolCall, verdict: Verdict): Awaitable<void>;
  /** The end of the question that a verdict asked. `held` means that nobody answered. */
  answered?(call: ToolCall, answer: "approved" | "denied" | "held"): void;
  /** After a real tool ran, also inside a Code Mode script. */
  called?(call: ToolCall, outcome: CallOutcome): Awaitable<void>;
  /** Sees a result before anything is cut. Returns a notice for the model to read beside it. */
  inspect?(result: ToolResult): Awaitable<string | undefined>;
  /** Returns one replacement for each of `result.texts`. */
  rewrite?(result: ToolResult): Awaitable<Pick<ToolResult, "texts" | "restored"> | undefined>;
  /** Sees a result as the model will. */
  delivered?(result: ToolResult): Awaitable<void>;
  /** Each message that the host stores, with the model call that wrote it. Synchronous, and on the gateway's hot path. */
  message?(scope: Scope, message: HostMessage, call?: ModelCall): void;
  /** Each metered model call, before its tool calls run. Synchronous. */
  modelCall?(scope: Scope, call: ModelCall): void;
  /** A request has gone to the model. */
  requestSent?(scope: Scope, runId: string): void;
  requestEnded?(scope: Scope, request: ModelRequest): void;
  /** A line to put under a final reply. Asked for the stored reply, after `message`, and again for a chat app's. */
  replyLine?(scope: Scope, reply: Reply): string | undefined;
  turnEnd?(scope: Scope, outcome: TurnOutcome): Awaitable<void>;
  /** The host has compacted the history, so earlier text may have left the view. */
  compacted?(scope: Scope): Awaitable<void>;
  /** The conversation goes on with an empty history. */
  transcriptEnd?(scope: Scope, reason: "new" | "reset" | "idle" | "daily"): Awaitable<void>;
}

export interface BackgroundRun {
  /**
   * A `poll` is a heartbeat that brings nothing of its own. A `checklist` is one with the owner's checklist or prompt.
   * Every other run is an `event`, also one of which the host did not say enough.
   */
  kind: "poll" | "checklist" | "event";
  /** The extension that has skipped it already. */
  skippedBy?: string;
}

export interface Reply {
  text: string;
  /** The copy in the transcript, which web chat shows and the model reads. */
  isStored: boolean;
}

export interface ModelRequest {
  runId: string;
  ending: "answered" | "failed" | "aborted";
  durationMs: number;
  firstByteMs?: number;
  bytes?: number;
}

/** The same through `tool_call` and Code Mode. No stage changes it. */
export interface ToolCall extends CallFacts {
  id: string;
  tool: string;
  /** As the model wrote them, whatever a stage rewrote later. */
  params: Record<string, unknown>;
  /** What earlier `call` stages put in their place. A stage that wraps a value starts from this. */
  rewritten?: Record<string, unknown>;
  scope: Scope;
  via: "direct" | "tool_call" | "code_mode";
  /** The id of the wrapper or script that made this call. */
  parentId?: string;
  /** Absolute, unlike those of `changes`. */
  paths: string[];
  startedAt: number;
}

export interface Verdict {
  /** The reason, which the model reads. */
  block?: string;
  ask?: Approval;
  /** Merged over the call's own. */
  params?: Record<string, unknown>;
  /** How the call was judged, for others to show. `passed` says why it runs, though it was judged to stop. */
  risk?: { score: number; action: string; reasons: string[]; passed?: "approved" | "observed" };
}

export interface Approval {
  title: string;
  description: string;
  severity?: "info" | "warning" | "critical";
  timeoutMs?: number;
  timeoutReason?: string;
  allowedDecisions?: ("allow-once" | "allow-always" | "deny")[];
  onResolution?(decision: string): Awaitable<void>;
}

export interface CallOutcome {
  /** The host's `{ content, details }`. */
  result?: unknown;
  error?: string;
  durationMs: number;
}

export interface ToolResult {
  /** The real call. For a Code Mode script, the script itself, with `via: "code_mode"`. */
  call: ToolCall;
  /** The real calls that a Code Mode script made. */
  nested: ToolCall[];
  /** The shell command behind the output, also when it came through `process` or a script. */
  command?: string;
  /** For a `process` result, the `exec` call that started the command. */
  startedBy?: ToolCall;
  /** Set when the host would show only this many characters of `originals`, which were taken from the real call. */
  shownChars?: number;
  exitCode?: number;
  isError: boolean;
  /** The real tool's `details`, where the host kept them. */
  details: Record<string, unknown>;
  /** What the model would read, as it arrived: one entry per text block, or per long string of a script's answer. */
  originals: readonly string[];
  /** The same, after the rewrites so far. */
  texts: readonly string[];
  /** Set by a rewrite that brought in output which the host had cut, so that this is inspected too. */
  restored?: boolean;
}

export interface HostMessage {
  role: string;
  content?: unknown;
  [field: string]: unknown;
}

export interface TurnOutcome {
  success: boolean;
  error?: string;
  durationMs?: number;
}
