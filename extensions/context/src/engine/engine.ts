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
import { endSmallView, hasSmallView, isHeartbeat } from "../heartbeat/beats.ts";
import { smallView } from "../heartbeat/view.ts";
import { noteWatches } from "../heartbeat/watches.ts";
import { isContinuation, leadOf, shown, toEntries, totalSize, unbound } from "../history/entries.ts";
import { noteUnmasked, unsignIfMasked } from "../history/masking.ts";
import type { Message } from "../history/messages.ts";
import { attachNested } from "../history/nested.ts";
import { fitToReaders, headFor, unsignAlerts, unsignForReaders } from "../history/privacy.ts";
import { type HistoryStep, type Session, USUAL_OVERHEAD_TOKENS } from "../history/session.ts";
import { openSession, saveSession, saveSoon } from "../history/store.ts";
import { appendNew, keepWithin, noteDroppedImages, type ReadTranscript, sanitised, sync } from "../history/sync.ts";
import { digestOf } from "../ledger/turns.ts";
import { limitsOf } from "../pressure/limits.ts";
import { assess, historyTokens, usedTokens } from "../pressure/pressure.ts";
import { noteOverflow, realWindow } from "../pressure/real-window.ts";
import { endTurn, raise } from "../pressure/recovery.ts";
import { contextSettings } from "../settings.ts";
import { forceStep, rungOf, stepIfDue, wantsTurnCut } from "../shrink/decide.ts";
import { beginReads } from "../shrink/fold.ts";
import type { StepContext } from "../shrink/plan.ts";
import { compactedBy, summaryWithin } from "./compaction.ts";
import { takeNotice } from "./notice.ts";

const REMEMBERED_READINGS = 200;
const REMEMBERED_PROMPTS = 200;
const REMEMBERED_RESUMPTIONS = 8;
/** Each cut of a turn takes one of its 32 attempts. The last ones are kept for when the window is full. */
const CHOSEN_CUTS = 16;
/** With `modelSummary`, compact after a turn at this share of the step, since the summariser cannot run before a call. */
const SUMMARY_SHARE = 0.8;

type Needs = Cx<"archive" | "capability" | "db" | "host" | "journal" | "notes" | "sessions" | "usage">;

export interface Compaction {
  /** Counts from 1, and climbs the overflow ladder. */
  attempt: number;
  windowTokens?: number;
  /** The provider refused a request. */
  overflow?: boolean;
  /** Nothing was refused, and nobody asked: a turn is cut at the engine's wish, or on the host's estimate. */
  isChosen?: boolean;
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
  #attempts = 0;
  #epochAtStart = "";
  #headAtStart = "";
  /** The entries that `begin` showed for other readers: the host says whose turn it is only afterwards. */
  #refitted: string[] = [];
  /** What a heartbeat sees in place of the conversation, which then stays as it is. */
  #small?: HistoryView;

  constructor(cx: Needs, sessionKey: string, sessionId: string) {
    this.#cx = cx;
    this.session = openSession(cx, sessionKey, sessionId);
  }

  async begin(messages: readonly Message[], read?: ReadTranscript): Promise<HistoryView> {
    const { session } = this;
    await sync(session, messages, read);
    unsignIfMasked(session);
    attachNested(session, this.#cx.host.tools);
    noteWatches(this.#cx, session);
    unsignAlerts(this.#cx, session);
    keepWithin(session, messages, this.#cx.host.slots.historyLimit(session.sessionKey));
    fitToReaders(this.#cx, session, this.scope);
    Object.assign(session, { pendingTokens: 0, signed: false });
    session.beganAt ??= Number(messages[0]?.timestamp) || this.#cx.now();
    this.#calls = 0;
    this.#attempts++;
    this.#epochAtStart = this.#epoch;
    this.#headAtStart = String(this.#head()?.summary);
    this.#refitted = [];
    const small = hasSmallView(this.#cx, this.scope)
      ? await this.#cx.faults.contain(() => smallView(this.#cx, this.scope, session))
      : undefined;
    this.#small = small && { messages: small, tokens: totalSize(toEntries(small)), epoch: this.#epoch };
    beginReads(this.#cx, session.sessionKey, !small);
    await this.#save(saveSoon);
    return this.#small ?? this.#view();
  }

  async beforeCall(
    messages: readonly Message[],
    { windowTokens, pendingTokens, prompt, canCutTurn }: NextCall,
  ): Promise<HistoryView> {
    const { session } = this;
    const turnStart = this.#calls++ === 0;
    if (turnStart && this.scope.origin === "heartbeat") {
      const tokensBefore = historyTokens(session);
      const tokensAfter = this.#small?.tokens ?? tokensBefore;
      this.#cx.usage.recordSaving(this.scope, { cause: "heartbeat", kind: "view", tokensBefore, tokensAfter });
    }
    if (this.#small) {
      session.sentTokens = undefined;
      session.canRetrieve ||= canRetrieve(this.scope);
      return { ...this.#small, messages: [...messages] };
    }
    if (turnStart)
      this.#refitted = [fitToReaders, unsignForReaders].flatMap((fit) => fit(this.#cx, session, this.scope));
    appendNew(session, messages);
    noteDroppedImages(session, messages);
    attachNested(session, this.#cx.host.tools);
    this.#setWindow(windowTokens);
    session.newTokens = Math.max(0, pendingTokens - session.pendingTokens);
    session.pendingTokens = pendingTokens;
    if (turnStart) this.#learnPrompt(prompt);
    if (turnStart) noteUnmasked(session, { role: "user", content: this.scope.request });
    // A failed step, as with a full archive, leaves history whole.
    // One straight after a compaction would take the results that the model has yet to read.
    const isResumed = turnStart && isContinuation(prompt ?? "");
    if (!session.signed && !isResumed) await this.#cx.faults.contain(() => this.#stepIfDue(turnStart));
    // The host drops a heartbeat's own calls from the history that it would go on with.
    const mayCut = canCutTurn && !turnStart && this.scope.origin !== "heartbeat";
    const cutsTurn = !!mayCut && wantsTurnCut(this.#context(), this.#calls, this.#attempts <= CHOSEN_CUTS);
    session.sentTokens = historyTokens(session) + pendingTokens;
    const isRefitted = this.#refitted.length > 0 || this.#headAtStart !== String(this.#head()?.summary);
    if (this.#epoch === this.#epochAtStart && !isRefitted)
      return { ...this.#view(), messages: [...messages], cutsTurn };
    // The host has loaded the pictures of user messages by now, so its copies of those are the ones to send.
    const loaded = toEntries(messages).filter(
      (entry) => leadOf(entry).role === "user" && !this.#refitted.includes(entry.key),
    );
    return { ...this.#view(new Map(loaded.map((entry) => [entry.key, entry.messages]))), cutsTurn };
  }

  async settle(windowTokens: number): Promise<HistoryView> {
    // Such a runner keeps a thread of its own, and may cut it unseen.
    beginReads(this.#cx, this.session.sessionKey, false);
    this.#setWindow(windowTokens);
    await this.#cx.faults.contain(() => this.#stepIfDue(true));
    return this.#view();
  }

  /** Compacts the whole context, the running turn included. Resolves to nothing when no space can be freed. */
  async compact(
    transcript: readonly Message[],
    { attempt, windowTokens, overflow, isChosen, summary }: Compaction,
  ): Promise<HistoryStep | undefined> {
    const { session } = this;
    endSmallView(this.#cx, this.scope);
    await sync(session, sanitised(transcript));
    attachNested(session, this.#cx.host.tools);
    noteWatches(this.#cx, session);
    fitToReaders(this.#cx, session, this.scope);
    this.#setWindow(windowTokens ?? session.windowTokens);
    Object.assign(session, { pendingTokens: 0, newTokens: 0 });
    if (overflow) noteOverflow(session);
    if (overflow) session.overflows = (session.overflows ?? 0) + 1;
    if (overflow && attempt > 1) raise(session.recovery);
    const step = await forceStep(this.#cx, this.#context(), { rung: rungOf(attempt), summary, overflow, isChosen });
    if (step) this.#record();
    await this.#save();
    return step;
  }

  async compactStored(request: CompactionRequest): Promise<Compacted | undefined> {
    const { messages, attempt, windowTokens, cause } = request;
    const { modelSummary, modelSummaryTimeoutSeconds } = this.#cx.settings.get(contextSettings, this.scope);
    const summary = modelSummary ? await summaryWithin(this.#cx, modelSummaryTimeoutSeconds, request) : undefined;
    const step = await this.compact(messages, {
      attempt,
      windowTokens,
      overflow: cause === "overflow",
      isChosen: cause === "check",
      summary,
    });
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
    return { scope, session, live: session, settings, pressure: assess(session, settings, this.#cx.host.tools) };
  }

  async #stepIfDue(turnStart: boolean): Promise<void> {
    if (!(await stepIfDue(this.#cx, this.#context(), turnStart))) return;
    this.#record();
    await this.#save(saveSoon);
  }

  #record(): void {
    const { session } = this;
    const { stage, usedTokens } = this.#context().pressure;
    const sizes = { usedTokens: Math.round(usedTokens), budgetTokens: session.windowTokens };
    const reading = { at: this.#cx.now(), stage, ...sizes, steps: session.stepCount };
    session.readings = [...session.readings, reading].slice(-REMEMBERED_READINGS);
  }

  /** What is in memory stays right when the disk refuses, and the next save catches up. */
  #save(save: typeof saveSoon = saveSession): Promise<void> {
    return this.#cx.faults.contain(() => save(this.#cx, this.session));
  }

  #head(): Message | undefined {
    const { scope } = this;
    return headFor(this.session, scope, this.#cx.sessions.audienceOf(scope));
  }

  #view(given?: Map<string, Message[]>): HistoryView {
    const [head, { entries }] = [this.#head(), this.session];
    // A heartbeat has other tools, and thinking is bound to those too.
    const isBeat = isHeartbeat(this.#cx, this.scope);
    const messages = entries.flatMap((entry) => given?.get(entry.key) ?? shown(isBeat ? unbound(entry) : entry));
    const first = messages[0];
    // Some providers refuse a history that the assistant opens.
    const opening = first?.role === "assistant" && [
      { role: "user", content: "(session bootstrap)", timestamp: first.timestamp },
    ];
    const lead = head ? [head] : opening || [];
    return { messages: [...lead, ...messages], tokens: historyTokens(this.session), epoch: this.#epoch };
  }
}
