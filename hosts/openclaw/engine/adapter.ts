// The host's context-engine protocol, over an extension's `history` part.
import { asNumber, lazy } from "../../../core/lib/index.ts";
import {
  type Cx,
  type HistoryKeeper,
  type HistoryView,
  type HostMessage,
  type TurnHistory,
  WEB_CHAT,
} from "../../../core/sdk.ts";
import { privateModules } from "../private-modules.ts";
import { withoutQuietPolls } from "../rules/heartbeats.ts";
import type { HostApi } from "../types.ts";
import { loadLimits } from "./own-engine.ts";
import { checksMidTurn, steerCheck } from "./turn-cut.ts";

const EMBEDDED = "openclaw-embedded";
const DEFAULT_WINDOW_TOKENS = 200_000;

type HostEngine = Awaited<ReturnType<Parameters<HostApi["registerContextEngine"]>[1]>>;
type Params<Method extends "assemble" | "compact" | "maintain"> = Parameters<NonNullable<HostEngine[Method]>>[0];
type Outcome = Awaited<ReturnType<HostEngine["compact"]>>;
type Assembled = Awaited<ReturnType<HostEngine["assemble"]>>;

const sdk = lazy(() => import("openclaw/plugin-sdk/core"));

/** One instance serves one turn. A throw would make the host drop the engine until it restarts, so none escapes. */
export function createHostEngine(
  cx: Pick<Cx<"host" | "sessions">, "faults" | "host" | "pluginId" | "sessions" | "state">,
  keeper: HistoryKeeper,
  modules = { sdk, ...privateModules },
): HostEngine {
  let target: object | undefined;
  let opened: { sessionId: string; sessionKey: string; history: TurnHistory } | undefined;
  let begun = false;

  function open({
    sessionId,
    sessionKey = sessionId,
  }: {
    sessionId: string;
    sessionKey?: string;
  }): NonNullable<typeof opened> {
    if (opened?.sessionId !== sessionId)
      opened = { sessionId, sessionKey, history: keeper.open(sessionKey, sessionId) };
    return opened;
  }

  async function readStored(stored: object, loaded: HostMessage[], tokens: number): Promise<HostMessage[]> {
    const manager = await modules.sessionManager();
    // The reader of whole transcripts takes a second to start, and a young conversation can do without it.
    let isShort = true;
    const short = await manager?.openDetachedBoundedAsync?.(stored, {
      ...loadLimits(tokens),
      onTruncated() {
        isShort = false;
      },
    });
    const context = (isShort && short) || (await manager?.openModelContextAsync(stored));
    return withoutQuietPolls(context?.buildSessionContext().messages ?? loaded);
  }

  async function viewFor(params: Params<"assemble">): Promise<HistoryView | undefined> {
    const { runtimeSettings, tokenBudget = DEFAULT_WINDOW_TOKENS } = params;
    const messages = params.messages as unknown as HostMessage[];
    if (runtimeSettings?.executionHost.id?.startsWith("cli:")) return undefined;
    if (isInLoop(params)) {
      const windowTokens = runtimeSettings?.limits.promptTokenBudget ?? tokenBudget;
      if (!begun) return undefined;
      const { history, sessionKey } = open(params);
      const canCutTurn = checksMidTurn(cx);
      const call = { windowTokens, pendingTokens: windowTokens - tokenBudget, prompt: params.prompt, canCutTurn };
      const view = await history.beforeCall(messages, call);
      if (canCutTurn) steerCheck(cx, sessionKey, view.cutsTurn === true, windowTokens);
      return view;
    }
    begun = false;
    const current = open(params).history;
    const stored = target;
    const read = stored && (() => readStored(stored, messages, tokenBudget));
    const view = await current.begin(withoutQuietPolls(messages), read);
    begun = true;
    return runtimeSettings?.executionHost.id === EMBEDDED ? view : current.settle(tokenBudget);
  }

  /** Compacts our view, and records the same cut in the host's transcript. Nothing when that cannot be opened. */
  async function compactStored(params: Params<"compact">, stored: object): Promise<Outcome | undefined> {
    const manager = await modules.sessionManager();
    if (!manager) return undefined;
    const { history } = open(params);
    const { trigger, attempt } = params.runtimeContext ?? {};
    let session = await manager.openAsync(stored);
    let isStale = false;
    const isMidTurn = trigger === "budget" && !!attempt;
    const compacted = await history.compactStored({
      messages: withoutQuietPolls(session.buildSessionContext().messages, attempt !== undefined),
      attempt: asNumber(attempt) ?? 1,
      // In mid-turn `budget` compactions the host passes the window less its reserve.
      windowTokens: (isMidTurn ? history.windowTokens : params.tokenBudget) || undefined,
      cause: trigger === "overflow" || trigger === "manual" ? trigger : isMidTurn ? "check" : undefined,
      signal: params.abortSignal,
      async summarise(abortSignal) {
        isStale = true;
        const outcome = await (await modules.sdk()).delegateCompactionToRuntime({
          ...params,
          force: true,
          abortSignal,
        });
        if (!outcome.ok) throw new Error(`the host's summariser failed: ${outcome.reason}`);
        return outcome.result?.summary;
      },
    });
    // The host would end the turn over its own estimate, though the provider may well take the request.
    if (!compacted && isMidTurn) return { ok: true, compacted: true };
    if (!compacted) return { ok: true, compacted: false, reason: "already compacted" };
    if (isStale) session = await manager.openAsync(stored);
    const { keeps, ...result } = compacted;
    // An id that matches no entry keeps none.
    const firstKeptEntryId = session.getBranch().find(({ message }) => message && keeps(message))?.id ?? "none";
    session.appendCompaction(result.summary, firstKeptEntryId, result.tokensBefore);
    return { ok: true, compacted: true, result: { ...result, firstKeptEntryId } };
  }

  async function compact(params: Params<"compact">): Promise<Outcome> {
    const stored = params.sessionTarget ?? target;
    const onCli = params.runtimeSettings?.executionHost.id?.startsWith("cli:");
    const ours = stored && !onCli && (await cx.faults.contain(() => compactStored(params, stored)));
    return ours || (await modules.sdk()).delegateCompactionToRuntime(params);
  }

  async function afterTurn(params: Params<"maintain">): Promise<void> {
    const { history, sessionKey } = open(params);
    if (history.wantsSummary()) {
      const model = params.runtimeSettings?.model.resolved;
      const runtimeContext = { ...params.runtimeContext, model, config: cx.host.config.current() };
      await compact({ ...params, sessionKey, tokenBudget: history.windowTokens, runtimeContext });
    }
    const stored = params.sessionTarget ?? target;
    // On a channel the notice rides under the turn's reply instead.
    const notice = stored && (cx.sessions.get(sessionKey).channel ?? WEB_CHAT) === WEB_CHAT && history.takeNotice();
    if (!notice) return;
    const outcome = await (await modules.appendMirror())?.({ ...stored, text: notice.text, idempotencyKey: notice.id });
    if (outcome?.ok === false) throw new Error(`the notice did not reach the chat: ${outcome.reason}`);
  }

  let committed = false;
  return {
    info: {
      id: cx.pluginId,
      name: "Chela",
      ownsCompaction: true,
      transcriptSemantics: {
        currentTurnFence: "before-current-turn-entry-v1",
        turnAdvancementIdempotency: "atomic-idempotent-v1",
      },
    },
    async bootstrap({ sessionTarget }) {
      target = sessionTarget;
      return { bootstrapped: true };
    },
    // Messages are taken from what `assemble` is offered, which the host has sanitised for the model.
    ingest: async () => ({ ingested: false }),
    async assemble(params) {
      const view = await cx.faults.contain(() => viewFor(params));
      const assembled: Assembled = view
        ? { messages: view.messages as unknown as Assembled["messages"], estimatedTokens: view.tokens }
        : { messages: params.messages, estimatedTokens: keeper.tokensOf(params.messages as unknown as HostMessage[]) };
      if (isInLoop(params)) return assembled;
      // A runtime with a thread of its own is sent the context again only when the epoch changes.
      if (view && params.runtimeSettings?.executionHost.id !== EMBEDDED)
        assembled.contextProjection = { mode: "thread_bootstrap", epoch: view.epoch };
      const { availableTools = new Set<string>(), citationsMode, sessionKey } = params;
      assembled.systemPromptAddition = await cx.faults.contain(async () =>
        (await modules.sdk()).buildMemorySystemPromptAddition({
          availableTools,
          citationsMode,
          agentSessionKey: sessionKey,
        }),
      );
      return assembled;
    },
    compact,
    async commitTurn(params) {
      const isNew = await cx.faults.contain(() => open(params).history.endTurn(params.advancementKey));
      // Before its first `assemble`, a turn commits what an earlier one left queued.
      committed = begun;
      return { status: isNew === false ? "duplicate" : "committed" };
    },
    async maintain(params) {
      if (committed) await cx.faults.contain(() => afterTurn(params));
      committed = false;
      return { changed: false, bytesFreed: 0, rewrittenEntries: 0 };
    },
  };
}

/** The embedded runner asks once at the start of an attempt, with its reserve, and then before each call, without. */
function isInLoop({ runtimeSettings }: Params<"assemble">): boolean {
  return runtimeSettings?.executionHost.id === EMBEDDED && runtimeSettings.limits.maxOutputTokens === null;
}
