import { lazy } from "../../../../core/lib/index.ts";
import { type Cx, WEB_CHAT } from "../../../../core/sdk.ts";
import { toEntries, totalSize } from "../history/entries.ts";
import type { Message } from "../history/messages.ts";
import { limitsOf } from "../pressure/limits.ts";
import { usedTokens } from "../pressure/pressure.ts";
import { contextSettings } from "../settings.ts";
import { compactStored } from "./compaction.ts";
import { Engine, type View } from "./engine.ts";
import { openStored, readContext, showInChat, type Target } from "./host-sdk.ts";
import { takeNotice } from "./notice.ts";
import type { HostEngine, Params } from "./slot.ts";

const EMBEDDED = "openclaw-embedded";
const DEFAULT_WINDOW_TOKENS = 200_000;
/** With `modelSummary`, compact after a turn at this share of the step, since the summariser cannot run before a call. */
const SUMMARY_SHARE = 0.8;

type Assembled = Awaited<ReturnType<HostEngine["assemble"]>>;

const sdk = lazy(() => import("openclaw/plugin-sdk/core"));

/** One instance serves one turn. A throw would make the host drop the engine until it restarts, so none escapes. */
export function createHostEngine(cx: Cx<"db" | "notes" | "sessions">, loadSdk = sdk): HostEngine {
  let target: Target | undefined;
  let engine: Engine | undefined;
  let begun = false;

  function engineFor({ sessionId, sessionKey = sessionId }: { sessionId: string; sessionKey?: string }): Engine {
    if (engine?.session.sessionId !== sessionId) engine = new Engine(cx, sessionKey, sessionId);
    return engine;
  }

  async function viewFor(params: Params<"assemble">): Promise<View | undefined> {
    const { runtimeSettings, tokenBudget = DEFAULT_WINDOW_TOKENS } = params;
    const messages = params.messages as unknown as Message[];
    if (runtimeSettings?.executionHost.id?.startsWith("cli:")) return undefined;
    if (isInLoop(params)) {
      const windowTokens = runtimeSettings?.limits.promptTokenBudget ?? tokenBudget;
      const call = { windowTokens, pendingTokens: windowTokens - tokenBudget, prompt: params.prompt };
      return begun ? engineFor(params).beforeCall(messages, call) : undefined;
    }
    begun = false;
    const current = engineFor(params);
    const stored = target;
    const view = await current.begin(messages, stored && (() => readContext(stored)));
    begun = true;
    return runtimeSettings?.executionHost.id === EMBEDDED ? view : current.settle(tokenBudget);
  }

  async function compact(params: Params<"compact">): ReturnType<HostEngine["compact"]> {
    const { delegateCompactionToRuntime: delegate } = await loadSdk();
    const stored = params.sessionTarget ?? target;
    const onCli = params.runtimeSettings?.executionHost.id?.startsWith("cli:");
    const ours = async (open: Target) =>
      compactStored(cx, engineFor(params), { open: () => openStored(open), delegate }, params);
    return (stored && !onCli && (await cx.faults.contain(() => ours(stored)))) || delegate(params);
  }

  async function afterTurn(params: Params<"maintain">): Promise<void> {
    const { session, scope } = engineFor(params);
    const settings = cx.settings.get(contextSettings, scope);
    const due = usedTokens(session) > limitsOf(session, settings).stepAt * SUMMARY_SHARE;
    if (settings.modelSummary && settings.autoCompactEnabled && due) {
      const runtimeContext = {
        ...params.runtimeContext,
        model: params.runtimeSettings?.model.resolved,
        config: cx.hostConfig(),
      };
      await compact({ ...params, sessionKey: session.sessionKey, tokenBudget: session.windowTokens, runtimeContext });
    }
    const stored = params.sessionTarget ?? target;
    const notice = stored && (scope.channel ?? WEB_CHAT) === WEB_CHAT && takeNotice(cx, scope);
    if (notice) await showInChat(stored, notice, `chela-context-${session.lastStep?.at}`);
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
        : { messages: params.messages, estimatedTokens: totalSize(toEntries(params.messages as unknown as Message[])) };
      if (isInLoop(params)) return assembled;
      // A runtime with a thread of its own is sent the context again only when the epoch changes.
      if (view && params.runtimeSettings?.executionHost.id !== EMBEDDED)
        assembled.contextProjection = { mode: "thread_bootstrap", epoch: view.epoch };
      const { availableTools = new Set<string>(), citationsMode, sessionKey } = params;
      assembled.systemPromptAddition = await cx.faults.contain(async () =>
        (await loadSdk()).buildMemorySystemPromptAddition({
          availableTools,
          citationsMode,
          agentSessionKey: sessionKey,
        }),
      );
      return assembled;
    },
    compact,
    async commitTurn(params) {
      const isNew = await cx.faults.contain(() => engineFor(params).endTurn(params.advancementKey));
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
