import type { Cx } from "../../../../core/sdk.ts";
import { openWatches } from "../heartbeat/watches.ts";
import { pathOf } from "../history/calls.ts";
import { lookAgain } from "../history/disk.ts";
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
import { fileStates } from "../ledger/file-states.ts";
import { copyOf, type Ledger } from "../ledger/ledger.ts";
import { type Rung, renderLedger } from "../ledger/render.ts";
import { recordTurns, speakerOf } from "../ledger/turns.ts";
import { isCacheExpired, termsOf } from "../pressure/cache.ts";
import { historyTokens, stageAt } from "../pressure/pressure.ts";
import { startWatch } from "../pressure/recovery.ts";
import type { Plan, StepContext } from "./plan.ts";
import { markerFor, originalsOf } from "./prune.ts";
import { transcriptOf } from "./transcript.ts";

const REMEMBERED_ARCHIVES = 20;
const WATCHED_FILES = 10;
const FOCUS_SHARE = 0.08;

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
  /** The work in it is over. */
  isLean?: boolean;
}

/** A plan that cuts nothing leaves the ledger as it is, and all before its first change, so that the cache holds up to there. */
export function draftPrune({ session, live }: StepContext, plan: Plan): Draft {
  const first = plan.kept.findIndex((entry, at) => entry !== session.entries[at]);
  const kept = first < 0 ? live.entries : [...live.entries.slice(0, first), ...plan.kept.slice(first)];
  return { ...plan, kept, ledger: session.ledger, head: session.head, tokens: session.headTokens + totalSize(kept) };
}

export async function draftCut(
  cx: Cx<"capability" | "host">,
  { scope, session, live, settings, pressure }: StepContext,
  plan: Plan,
  { tokens, rung, summary, isLean }: LedgerOptions,
): Promise<Draft> {
  const ledger = copyOf(session.ledger);
  const { subagent, jobId } = cx.host.keys.read(session.sessionKey);
  const speaker = subagent ? "agent" : jobId ? "cron" : "user";
  const speakers = { usual: speaker, machinePrompts: session.machinePrompts };
  const firstTurn = ledger.turnCount + (plan.cut[0] && startsTurn(plan.cut[0]) ? 1 : 0);
  indexEntries(
    ledger,
    session.entries.filter((entry) => !entry.indexed),
    cx.host.tools,
    scope.cwd,
  );
  recordTurns(
    ledger,
    plan.cut,
    speakers,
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
  const lastRequest = plan.kept.findLast(
    (entry) => startsTurn(entry) && speakerOf(leadOf(entry), speakers) === speaker,
  );
  lookAgain(live, cx.now());
  const changes = cx.faults.containSync(() => cx.capability("changedFiles")?.(scope, session.beganAt ?? 0)) ?? [];
  const text = renderLedger(ledger, {
    files: fileStates(ledger, { cwd: scope.cwd, disk: live.disk ?? [], changes }),
    watches: openWatches(session)
      .filter(({ isUnsure, at }) => !isUnsure && !(at >= Number(plan.kept[0] && leadOf(plan.kept[0]).timestamp)))
      .map(({ asked, said }) => [asked && `asked: ${asked}`, said && `you: ${said}`].filter(Boolean).join(" ")),
    nextRequest: plan.kept[0] && startsTurn(plan.kept[0]) ? wordsOf(leadOf(plan.kept[0])) : "",
    isLean,
    tokens,
    rung,
    stage: stage === "normal" && (rung === "aggressive" || session.recovery.bias === "aggressive") ? "elevated" : stage,
    terse: pressure.stage === "critical",
    settings,
    speaker,
    currentRequest:
      (session.pendingTokens > 0 && scope.origin !== "heartbeat" && scope.request) ||
      (lastRequest && wordsOf(leadOf(lastRequest))),
    inView: plan.kept.flatMap(shown).map(readableText).join("\n"),
    keep: session.recovery.keep,
    canRetrieve: session.canRetrieve,
    pinnedFacts: (await cx.faults.contain(() => cx.capability("pinnedFacts")?.(scope))) ?? [],
    focusView: await cx.faults.contain(() => cx.capability("focusView")?.(scope, Math.floor(tokens * FOCUS_SHARE))),
  });
  const head = { role: "compactionSummary", summary: text, tokensBefore: pressure.usedTokens, timestamp: cx.now() };
  const kept = plan.kept.map((entry) => (entry.indexed ? entry : { ...entry, indexed: true }));
  return { ...plan, kept, ledger, head, transcript, tokens: tokensOf(head) + totalSize(kept) };
}

/** How many kept entries lie before the first change. */
function unchangedEntries({ head, entries }: Session, draft: Draft): number {
  const first = draft.kept.findIndex((entry, at) => entry !== entries[at]);
  return draft.head !== head ? 0 : first < 0 ? entries.length : first;
}

/** The tokens that the provider had cached and must now read again. */
export function rewrittenTokens(live: Session, draft: Draft): number {
  const unchanged = unchangedEntries(live, draft);
  const { lookBackBlocks = Infinity } = termsOf(live);
  // A run of calls counts as one block, and so does a run of results.
  const blocks = draft.kept.slice(unchanged).map(
    ({ messages }) =>
      new Set(
        messages.flatMap((message) => [
          message.role,
          ...(message.role === "assistant"
            ? blocksOf(message)
                .slice(1)
                .map(({ type }) => type)
            : []),
        ]),
      ).size,
  );
  const isFound = draft.head === live.head && blocks.reduce((sum, count) => sum + count, 1) < lookBackBlocks;
  const cached = isFound ? live.headTokens + totalSize(draft.kept.slice(0, unchanged)) : 0;
  // The newest messages have yet to be written in any case.
  return draft.tokens - cached + live.pendingTokens - (live.newTokens ?? 0);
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
  { scope, live: session, settings }: StepContext,
  draft: Draft,
  { overflow, isQuiet }: { overflow?: boolean; isQuiet?: boolean } = {},
): Promise<HistoryStep> {
  const { kind, transcript, cut } = draft;
  const turns = draft.ledger.archives.at(-1)?.turns.join("-");
  const history = transcript ? [{ text: transcript, label: `conversation, turns ${turns}`, kind: "history" }] : [];
  await cx.archive.putAll(scope, [...originalsOf(draft.stubs), ...draft.originals, ...history]);

  const step = { kind, at: cx.now(), tokensBefore: historyTokens(session), tokensAfter: draft.tokens, overflow };
  const rewritten = isCacheExpired(session, step.at, settings, scope.model) ? 0 : rewrittenTokens(session, draft);
  cx.usage.recordSaving(scope, {
    cause: "history",
    kind,
    tokensBefore: step.tokensBefore,
    tokensAfter: step.tokensAfter,
  });
  if (rewritten > 0)
    cx.usage.recordSaving(scope, { cause: "cache-rewrite", kind, tokensBefore: 0, tokensAfter: rewritten });
  const { tokensBefore, tokensAfter } = step;
  cx.journal.record(scope, {
    kind: "context.step",
    action: kind,
    data: { tokensBefore, tokensAfter, rewritten, overflow },
  });

  session.entries = withoutStaleThinking(draft.kept, unchangedEntries(session, draft));
  session.cutKeys = [...session.cutKeys, ...cut.map((entry) => entry.key)].slice(-REMEMBERED_CUT_KEYS);
  session.ledger = draft.ledger;
  if (draft.head !== session.head) session.pinnedFor = cx.sessions.audienceOf(scope);
  session.head = draft.head;
  session.headTokens = draft.tokens - totalSize(draft.kept);
  session.stepCount++;
  session.lastStep = step;
  session.cache.rewritten = true;
  if (settings.notify && !isQuiet)
    session.notice = {
      ...step,
      overflow: overflow || session.notice?.overflow,
      kind: kind === "prune" ? (session.notice?.kind ?? kind) : kind,
    };
  if (kind !== "prune" && !isQuiet) {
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
