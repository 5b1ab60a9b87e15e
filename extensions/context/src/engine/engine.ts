import {
  type Compacted,
  type CompactionRequest,
  type Cx,
  canRetrieve,
  type HistoryKeeper,
  type HistoryView,
  type NextCall,
  type Scope,
  type TurnHistory,
} from "../../../../core/sdk.ts";
import { isContinuation, leadOf, shown, toEntries, totalSize } from "../history/entries.ts";
import type { Message } from "../history/messages.ts";
import { attachNested } from "../history/nested.ts";
import { fitToReaders, headFor, unsignForReaders } from "../history/privacy.ts";
import type { HistoryStep, Session } from "../history/session.ts";
import { openSession, saveSession } from "../history/store.ts";
import { appendNew, keepWithin, noteDroppedImages, type ReadTranscript, sanitised, sync } from "../history/sync.ts";
import { digestOf } from "../ledger/turns.ts";
import { limitsOf } from "../pressure/limits.ts";
import { assess, historyTokens, usedTokens } from "../pressure/pressure.ts";
import { noteOverflow, realWindow } from "../pressure/real-window.ts";
import { endTurn, raise } from "../pressure/recovery.ts";
import { contextSettings } from "../settings.ts";
import { forceStep, rungOf, stepIfDue } from "../shrink/decide.ts";
import type { StepContext } from "../shrink/step.ts";
import { compactedBy, summaryWithin } from "./compaction.ts";
import { takeNotice } from "./notice.ts";

const REMEMBERED_READINGS = 200;
const REMEMBERED_PROMPTS = 200;
const REMEMBERED_RESUMPTIONS = 8;
/** Until a call reports its usage: the host's system prompt and tools, as they come by default. */
const USUAL_OVERHEAD_TOKENS = 8000;
/** With `modelSummary`, compact after a turn at this share of the step, since the summariser cannot run before a call. */
const SUMMARY_SHARE = 0.8;

type Needs = Cx<"archive" | "capability" | "db" | "host" | "journal" | "notes" | "sessions" | "usage">;

export interface Compaction {
  /** Counts from 1, and climbs the overflow ladder. */
  attempt: number;
  windowTokens?: number;
  /** The provider refused a request. */
  overflow?: boolean;
  summary?: string;
}

export function historyKeeper(cx: Needs): HistoryKeeper {
  return {
    open: (sessionKey, sessionId) => new Engine(cx, sessionKey, sessionId),
    tokensOf: (messages) => totalSize(toEntries(messages)),
  };
}

/** The engine for one transcript. All of its state is in the stored session. */
export class Engine implements TurnHistory {
  readonly #cx: Needs;
  readonly session: Session;
  #calls = 0;
  #epochAtStart = "";
  #headAtStart = "";
  /** The entries that `begin` showed for other readers: the host says whose turn it is only afterwards. */
  #refitted: string[] = [];

  constructor(cx: Needs, sessionKey: string, sessionId: string) {
    this.#cx = cx;
    this.session = openSession(cx, sessionKey, sessionId);
  }

  async begin(messages: readonly Message[], read?: ReadTranscript): Promise<HistoryView> {
    const { session } = this;
    await sync(session, messages, read);
    attachNested(session, this.#cx.host.tools);
    keepWithin(session, messages, this.#cx.host.slots.historyLimit(session.sessionKey));
    fitToReaders(this.#cx, session, this.scope);
    Object.assign(session, { pendingTokens: 0, signed: false });
    this.#calls = 0;
    this.#epochAtStart = this.#epoch;
    this.#headAtStart = String(this.#head()?.summary);
    this.#refitted = [];
    await this.#save();
    return this.#view();
  }

  async beforeCall(
    messages: readonly Message[],
    { windowTokens, pendingTokens, prompt }: NextCall,
  ): Promise<HistoryView> {
    const { session } = this;
    const turnStart = this.#calls++ === 0;
    if (turnStart)
      this.#refitted = [fitToReaders, unsignForReaders].flatMap((fit) => fit(this.#cx, session, this.scope));
    appendNew(session, messages);
    noteDroppedImages(session, messages);
    attachNested(session, this.#cx.host.tools);
    this.#setWindow(windowTokens);
    session.pendingTokens = pendingTokens;
    if (turnStart) this.#learnPrompt(prompt);
    // A failed step, as with a full archive, leaves history whole.
    if (!session.signed) await this.#cx.faults.contain(() => this.#stepIfDue(turnStart));
    session.sentTokens = historyTokens(session) + pendingTokens;
    const isRefitted = this.#refitted.length > 0 || this.#headAtStart !== String(this.#head()?.summary);
    if (this.#epoch === this.#epochAtStart && !isRefitted) return { ...this.#view(), messages: [...messages] };
    // The host has loaded the pictures of user messages by now, so its copies of those are the ones to send.
    const loaded = toEntries(messages).filter(
      (entry) => leadOf(entry).role === "user" && !this.#refitted.includes(entry.key),
    );
    return this.#view(new Map(loaded.map((entry) => [entry.key, entry.messages])));
  }

  async settle(windowTokens: number): Promise<HistoryView> {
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
    attachNested(session, this.#cx.host.tools);
    fitToReaders(this.#cx, session, this.scope);
    this.#setWindow(windowTokens ?? session.windowTokens);
    session.pendingTokens = 0;
    if (overflow) noteOverflow(session);
    if (overflow && attempt > 1) raise(session.recovery);
    const step = await forceStep(this.#cx, this.#context(), rungOf(attempt), summary);
    if (step) this.#record();
    await this.#save();
    return step;
  }

  async compactStored(request: CompactionRequest): Promise<Compacted | undefined> {
    const { messages, attempt, windowTokens, cause } = request;
    const { modelSummary, modelSummaryTimeoutSeconds } = this.#cx.settings.get(contextSettings, this.scope);
    const summary = modelSummary ? await summaryWithin(this.#cx, modelSummaryTimeoutSeconds, request) : undefined;
    const step = await this.compact(messages, { attempt, windowTokens, overflow: cause === "overflow", summary });
    if (step && cause === "manual") this.session.notice = undefined;
    return step && compactedBy(step, this.session);
  }

  async endTurn(key: string): Promise<boolean> {
    const { session } = this;
    if (session.lastCommit === key) return false;
    session.lastCommit = key;
    if (session.windowTokens > 0) this.#record();
    endTurn(session.recovery);
    await this.#save();
    return true;
  }

  wantsSummary(): boolean {
    const settings = this.#cx.settings.get(contextSettings, this.scope);
    const due = usedTokens(this.session) > limitsOf(this.session, settings).stepAt * SUMMARY_SHARE;
    return settings.modelSummary && settings.autoCompactEnabled && due;
  }

  takeNotice(): { text: string; id: string } | undefined {
    const text = takeNotice(this.#cx, this.scope);
    return text ? { text, id: `chela-context-${this.session.lastStep?.at}` } : undefined;
  }

  get windowTokens(): number {
    return this.session.windowTokens;
  }

  get scope(): Scope {
    return this.#cx.sessions.viewOf(this.session.sessionKey, { sessionId: this.session.sessionId });
  }

  get #epoch(): string {
    return `${this.scope.transcriptId}:${this.session.stepCount}`;
  }

  #setWindow(windowTokens: number): void {
    const { session, scope } = this;
    session.windowTokens = realWindow(session, scope, windowTokens);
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
    return { scope, session, settings, pressure: assess(session, settings, this.#cx.host.tools) };
  }

  async #stepIfDue(turnStart: boolean): Promise<void> {
    if (!(await stepIfDue(this.#cx, this.#context(), turnStart))) return;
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

  #head(): Message | undefined {
    const { scope } = this;
    return headFor(this.session, scope, this.#cx.sessions.audienceOf(scope));
  }

  #view(given?: Map<string, Message[]>): HistoryView {
    const [head, { entries }] = [this.#head(), this.session];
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
