import { resolvePath } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { pathOf } from "../history/calls.ts";
import { actionsOf, type Entry, leadOf, shown, startsTurn, totalSize } from "../history/entries.ts";
import {
  blocksOf,
  callsOf,
  hasBoundThinking,
  isSignedThinking,
  type Message,
  readableText,
  tokensOf,
  wordsOf,
} from "../history/messages.ts";
import { type HistoryStep, REMEMBERED_CUT_KEYS, type Session } from "../history/session.ts";
import { indexEntries } from "../ledger/facts.ts";
import { type Ledger, markUndone } from "../ledger/ledger.ts";
import { type Rung, renderLedger } from "../ledger/render.ts";
import { recordTurns } from "../ledger/turns.ts";
import { historyTokens, type Pressure, stageAt } from "../pressure/pressure.ts";
import { isCacheExpired, startWatch } from "../pressure/recovery.ts";
import type { ContextSettings } from "../settings.ts";
import type { Plan } from "./plan.ts";
import { markerFor, originalsOf } from "./prune.ts";
import { transcriptOf } from "./transcript.ts";

const REMEMBERED_ARCHIVES = 20;
const WATCHED_FILES = 10;
const FOCUS_SHARE = 0.08;

export interface StepContext {
  scope: Scope;
  session: Session;
  settings: ContextSettings;
  pressure: Pressure;
}

/** A plan with its ledger written, ready to be weighed and taken. */
export interface Draft extends Plan {
  ledger: Ledger;
  head?: Message;
  /** The cut entries as they go to the archive. */
  transcript?: string;
  /** All of the history afterwards. */
  tokens: number;
}

export interface LedgerOptions {
  tokens: number;
  rung: Rung;
  /** From the host's summariser. */
  summary?: string;
}

/** A plan that cuts nothing leaves the ledger as it is, so that the cache holds up to the first stub. */
export function draftPrune({ session }: StepContext, plan: Plan): Draft {
  return { ...plan, ledger: session.ledger, head: session.head, tokens: session.headTokens + totalSize(plan.kept) };
}

export async function draftCut(
  cx: Cx<"capability" | "host">,
  { scope, session, settings, pressure }: StepContext,
  plan: Plan,
  { tokens, rung, summary }: LedgerOptions,
): Promise<Draft> {
  // Names are most of it, and their list is only ever replaced.
  const ledger: Ledger = { ...structuredClone({ ...session.ledger, names: [] }), names: session.ledger.names };
  const { subagent, jobId } = cx.host.keys.read(session.sessionKey);
  const speaker = subagent ? "agent" : jobId ? "cron" : "user";
  const firstTurn = ledger.turnCount + (plan.cut[0] && startsTurn(plan.cut[0]) ? 1 : 0);
  indexEntries(
    ledger,
    session.entries.filter((entry) => !entry.indexed),
    cx.host.tools,
  );
  recordTurns(
    ledger,
    plan.cut,
    { usual: speaker, machinePrompts: session.machinePrompts },
    cx.host.tools,
    (reply) => cx.capability("checkedReply")?.(scope.sessionKey, reply) ?? reply,
  );
  ledger.summary = summary ?? ledger.summary;
  const transcript = plan.cut.length > 0 ? transcriptOf(plan.cut) : undefined;
  if (transcript) {
    const archive: Ledger["archives"][number] = { marker: markerFor(transcript), turns: [firstTurn, ledger.turnCount] };
    ledger.archives = [...ledger.archives, archive].slice(-REMEMBERED_ARCHIVES);
  }

  const after = session.overheadTokens + tokens + totalSize(plan.kept) + session.pendingTokens;
  const stage = rung === "rescue" ? "critical" : stageAt(after, session.windowTokens);
  const lastRequest = plan.kept.findLast(startsTurn);
  const undone = new Set(cx.faults.containSync(() => cx.capability("undoneFiles")?.(scope)));
  const asItStands = { ...ledger };
  if (undone.size > 0) markUndone(asItStands, (path) => undone.has(resolvePath(scope.cwd, path)));
  const text = renderLedger(asItStands, {
    tokens,
    rung,
    stage: stage === "normal" && (rung === "aggressive" || session.recovery.bias === "aggressive") ? "elevated" : stage,
    terse: pressure.stage === "critical",
    settings,
    speaker,
    currentRequest: (session.pendingTokens > 0 && scope.request) || (lastRequest && wordsOf(leadOf(lastRequest))),
    inView: plan.kept.flatMap(shown).map(readableText).join("\n"),
    keep: session.recovery.keep,
    canRetrieve: session.canRetrieve,
    pinnedFacts: (await cx.faults.contain(() => cx.capability("pinnedFacts")?.(scope))) ?? [],
    focusView: await cx.faults.contain(() => cx.capability("focusView")?.(scope, Math.floor(tokens * FOCUS_SHARE))),
  });
  ledger.layers = asItStands.layers;
  const head = { role: "compactionSummary", summary: text, tokensBefore: pressure.usedTokens, timestamp: cx.now() };
  const kept = plan.kept.map((entry) => (entry.indexed ? entry : { ...entry, indexed: true }));
  return { ...plan, kept, ledger, head, transcript, tokens: tokensOf(head) + totalSize(kept) };
}

/** How many kept entries lie before the first change, and so stay cached. */
function unchangedEntries({ head }: Session, draft: Draft): number {
  return draft.head === head ? Math.min(...draft.stubs.map((stub) => stub.debt.position), draft.kept.length) : 0;
}

/** The tokens that the provider had cached and must now read again. */
export function rewrittenTokens(session: Session, draft: Draft): number {
  const head = draft.head === session.head ? session.headTokens : 0;
  return draft.tokens - head - totalSize(draft.kept.slice(0, unchangedEntries(session, draft))) + session.pendingTokens;
}

/**
 * Providers refuse a thinking signature once what came before it has changed. Such blocks go whole and are never
 * edited. The newest message's calls may still be being answered, so it keeps its own unless that is bound.
 */
function withoutStaleThinking(entries: readonly Entry[], from: number): Entry[] {
  return entries.map((entry, at) => {
    const isOpen = at === entries.length - 1 && callsOf(leadOf(entry)).length > 0 && !hasBoundThinking(leadOf(entry));
    const isStale = at >= from && !isOpen && blocksOf(leadOf(entry)).some(isSignedThinking);
    return isStale ? { ...entry, unsigned: true } : entry;
  });
}

/** Archives what leaves the view, and only then changes the session. When this throws, nothing was cut. */
export async function takeStep(
  cx: Cx<"archive" | "host" | "journal" | "sessions" | "usage">,
  { scope, session, settings }: StepContext,
  draft: Draft,
): Promise<HistoryStep> {
  const { kind, transcript, cut } = draft;
  const turns = draft.ledger.archives.at(-1)?.turns.join("-");
  const history = transcript ? [{ text: transcript, label: `conversation, turns ${turns}`, kind: "history" }] : [];
  await cx.archive.putAll(scope, [...originalsOf(draft.stubs), ...history]);

  const step = { kind, at: cx.now(), tokensBefore: historyTokens(session), tokensAfter: draft.tokens };
  const rewritten = isCacheExpired(session, step.at, settings.cacheTtlMinutes) ? 0 : rewrittenTokens(session, draft);
  cx.usage.recordSaving(scope, {
    cause: "history",
    kind,
    tokensBefore: step.tokensBefore,
    tokensAfter: step.tokensAfter,
  });
  if (rewritten > 0)
    cx.usage.recordSaving(scope, { cause: "cache-rewrite", kind, tokensBefore: 0, tokensAfter: rewritten });
  const { tokensBefore, tokensAfter } = step;
  cx.journal.record(scope, { kind: "context.step", action: kind, data: { tokensBefore, tokensAfter, rewritten } });

  session.entries = withoutStaleThinking(draft.kept, unchangedEntries(session, draft));
  session.cutKeys = [...session.cutKeys, ...cut.map((entry) => entry.key)].slice(-REMEMBERED_CUT_KEYS);
  session.ledger = draft.ledger;
  if (draft.head !== session.head) session.pinnedFor = cx.sessions.audienceOf(scope);
  session.head = draft.head;
  session.headTokens = draft.head ? tokensOf(draft.head) : 0;
  session.stepCount++;
  session.lastStep = step;
  session.cache.rewritten = true;
  if (settings.notify) session.notice = { ...step, kind: kind === "prune" ? (session.notice?.kind ?? kind) : kind };
  if (kind !== "prune") {
    const whole = draft.kept
      .flatMap((entry) => actionsOf(entry, cx.host.tools))
      .filter(({ entry, at }) => entry.stubs?.[at] === undefined);
    const inView = new Set(whole.map(({ call }) => pathOf(call)));
    const recent = draft.ledger.files.slice(-WATCHED_FILES).map((file) => file.path);
    startWatch(
      session.recovery,
      recent.filter((path) => !inView.has(path)),
    );
  }
  return step;
}
