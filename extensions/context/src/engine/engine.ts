import { type Cx, canRetrieve, type Scope } from "../../../../core/sdk.ts";
import { isContinuation, leadOf, shown, toEntries } from "../history/entries.ts";
import type { Message } from "../history/messages.ts";
import type { HistoryStep, Session } from "../history/session.ts";
import { openSession, saveSession } from "../history/store.ts";
import { appendNew, attachNotes, type ReadTranscript, sanitised, sync } from "../history/sync.ts";
import { digestOf } from "../ledger/turns.ts";
import { assess, historyTokens } from "../pressure/pressure.ts";
import { endTurn, raise } from "../pressure/recovery.ts";
import { contextSettings } from "../settings.ts";
import { forceStep, rungOf, stepIfDue } from "../shrink/decide.ts";
import type { StepContext } from "../shrink/step.ts";

const REMEMBERED_READINGS = 200;
const REMEMBERED_PROMPTS = 200;
const REMEMBERED_RESUMPTIONS = 8;
/** Until a call reports its usage: the host's system prompt and tools, as they come by default. */
const USUAL_OVERHEAD_TOKENS = 8000;

export interface View {
  messages: Message[];
  tokens: number;
  /** Changes whenever the view is no longer the previous one plus new messages. */
  epoch: string;
}

export interface NextCall {
  windowTokens: number;
  /** The running attempt, which the host appends to the view. */
  pendingTokens: number;
  /** The prompt that began the attempt. */
  prompt?: string;
}

export interface Compaction {
  /** Counts from 1, and climbs the overflow ladder. */
  attempt: number;
  windowTokens?: number;
  /** The provider refused a request. */
  overflow?: boolean;
  summary?: string;
}

/** The engine for one transcript, without the host's types. All of its state is in the stored session. */
export class Engine {
  readonly #cx: Cx<"db" | "notes" | "sessions">;
  readonly session: Session;
  #calls = 0;
  #epochAtStart = "";

  constructor(cx: Cx<"db" | "notes" | "sessions">, sessionKey: string, sessionId: string) {
    this.#cx = cx;
    this.session = openSession(cx, sessionKey, sessionId);
  }

  /** Starts an attempt from the history that the host loaded. `read` supplies what the host left out. */
  async begin(messages: readonly Message[], read?: ReadTranscript): Promise<View> {
    const { session } = this;
    await sync(session, messages, read);
    attachNotes(session, this.#cx.notes.of(session));
    Object.assign(session, { pendingTokens: 0, signed: false });
    this.#calls = 0;
    this.#epochAtStart = this.#epoch;
    await this.#save();
    return this.#view();
  }

  /** Before each model call. `messages` is the view from `begin`. */
  async beforeCall(messages: readonly Message[], { windowTokens, pendingTokens, prompt }: NextCall): Promise<View> {
    const { session } = this;
    const turnStart = this.#calls++ === 0;
    appendNew(session, messages);
    this.#setWindow(windowTokens);
    session.pendingTokens = pendingTokens;
    if (turnStart) this.#learnPrompt(prompt);
    // A failed step, as with a full archive, leaves history whole.
    if (!session.signed) await this.#cx.faults.contain(() => this.#stepIfDue(turnStart));
    session.sentTokens = historyTokens(session) + pendingTokens;
    if (this.#epoch === this.#epochAtStart) return { ...this.#view(), messages: [...messages] };
    // The host has loaded the pictures of user messages by now, so its copies of those are the ones to send.
    const loaded = toEntries(messages).filter((entry) => leadOf(entry).role === "user");
    return this.#view(new Map(loaded.map((entry) => [entry.key, entry.messages])));
  }

  /** Takes a step if one is due, for a runtime that does not ask before each call. */
  async settle(windowTokens: number): Promise<View> {
    this.#setWindow(windowTokens);
    await this.#cx.faults.contain(() => this.#stepIfDue(true));
    return this.#view();
  }

  /** Compacts the whole context, the running turn included. Resolves to nothing when no space can be freed. */
  async compact(
    transcript: readonly Message[],
    { attempt, windowTokens, overflow, summary }: Compaction,
  ): Promise<HistoryStep | undefined> {
    const { session } = this;
    await sync(session, sanitised(transcript));
    attachNotes(session, this.#cx.notes.of(session));
    this.#setWindow(windowTokens ?? session.windowTokens);
    session.pendingTokens = 0;
    if (overflow && attempt > 1) raise(session.recovery);
    const step = await forceStep(this.#context(), rungOf(attempt), summary);
    if (step) this.#record();
    await this.#save();
    return step;
  }

  /** Resolves to false when this turn has ended before. */
  async endTurn(key: string): Promise<boolean> {
    const { session } = this;
    if (session.lastCommit === key) return false;
    session.lastCommit = key;
    if (session.windowTokens > 0) this.#record();
    endTurn(session.recovery);
    await this.#save();
    return true;
  }

  get scope(): Scope {
    return { ...this.#cx.sessions.get(this.session.sessionKey), sessionId: this.session.sessionId };
  }

  get #epoch(): string {
    return `${this.session.sessionId}:${this.session.stepCount}`;
  }

  #setWindow(windowTokens: number): void {
    const { session, scope } = this;
    session.windowTokens = windowTokens;
    if (session.cache.lastCallAt === 0) session.overheadTokens = Math.min(USUAL_OVERHEAD_TOKENS, windowTokens / 2);
    // After a restart, or before the turn's tools are known, the last answer stands.
    if (scope.visibleTools.length > 0 || this.#calls > 0) session.canRetrieve = canRetrieve(scope);
  }

  /** The transcript will not say that a heartbeat or a job wrote this prompt, nor hold it if it resumes a turn. */
  #learnPrompt(prompt = ""): void {
    const { session } = this;
    const { origin, request } = this.scope;
    if (isContinuation(prompt)) {
      const message = { role: "user", content: prompt, timestamp: this.#cx.now() };
      const after = session.entries.at(-1)?.key ?? session.cutKeys.at(-1);
      session.resumptions = [...session.resumptions, { after, message }].slice(-REMEMBERED_RESUMPTIONS);
    } else if (origin !== "person") {
      const known = Object.entries(session.machinePrompts).slice(-REMEMBERED_PROMPTS);
      const digests = [request, prompt].map((text) => [digestOf(text), origin]);
      session.machinePrompts = Object.fromEntries([...known, ...digests]);
    }
  }

  #context(): StepContext {
    const { session, scope } = this;
    const settings = this.#cx.settings.get(contextSettings, scope);
    return { cx: this.#cx, scope, session, settings, pressure: assess(session, settings) };
  }

  async #stepIfDue(turnStart: boolean): Promise<void> {
    if (!(await stepIfDue(this.#context(), turnStart))) return;
    this.#record();
    await this.#save();
  }

  #record(): void {
    const { session } = this;
    const { stage, usedTokens } = this.#context().pressure;
    const sizes = { usedTokens: Math.round(usedTokens), budgetTokens: session.windowTokens };
    const reading = { at: this.#cx.now(), stage, ...sizes, steps: session.stepCount };
    session.readings = [...session.readings, reading].slice(-REMEMBERED_READINGS);
  }

  /** What is in memory stays right when the disk refuses, and the next save catches up. */
  #save(): Promise<void> {
    return this.#cx.faults.contain(() => saveSession(this.#cx, this.session));
  }

  #view(given?: Map<string, Message[]>): View {
    const { head, entries } = this.session;
    const messages = entries.flatMap((entry) => given?.get(entry.key) ?? shown(entry));
    const first = messages[0];
    // Some providers refuse a history that the assistant opens.
    const opening = first?.role === "assistant" && [
      { role: "user", content: "(session bootstrap)", timestamp: first.timestamp },
    ];
    const lead = head ? [head] : opening || [];
    return { messages: [...lead, ...messages], tokens: historyTokens(this.session), epoch: this.#epoch };
  }
}
