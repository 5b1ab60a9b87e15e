import { type Awaitable, asNumber } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { leadOf } from "../history/entries.ts";
import { wordsOf } from "../history/messages.ts";
import { contextSettings } from "../settings.ts";
import type { Engine } from "./engine.ts";
import type { StoredSession } from "./host-sdk.ts";
import type { HostEngine, Params } from "./slot.ts";

type Outcome = Awaited<ReturnType<HostEngine["compact"]>>;

export interface CompactionHost {
  open(): Awaitable<StoredSession>;
  /** The host's own compaction, by its summariser. */
  delegate(params: Params<"compact">): Promise<Outcome>;
}

/** The summariser's text, or nothing when it fails or is slow. */
async function summarise(
  cx: Cx,
  host: CompactionHost,
  params: Params<"compact">,
  seconds: number,
): Promise<string | undefined> {
  const timeout = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const abortSignal = AbortSignal.any([timeout, ...(params.abortSignal ? [params.abortSignal] : [])]);
  return cx.faults.contain(async () => {
    const aborted = new Promise<undefined>((resolve) =>
      abortSignal.addEventListener("abort", () => resolve(undefined)),
    );
    const outcome = await Promise.race([host.delegate({ ...params, force: true, abortSignal }), aborted]);
    if (outcome?.ok) return outcome.result?.summary;
    throw new Error(`the ledger stands alone, as the summariser ${outcome ? `failed: ${outcome.reason}` : "was slow"}`);
  });
}

/** Compacts our view, and records the same cut in the host's transcript, where any other engine would find it. */
export async function compactStored(
  cx: Cx,
  engine: Engine,
  host: CompactionHost,
  params: Params<"compact">,
): Promise<Outcome> {
  const { session } = engine;
  const { trigger, attempt } = params.runtimeContext ?? {};
  const settings = cx.settings.get(contextSettings, engine.scope);
  let stored = await host.open();
  const { messages } = stored.buildSessionContext();
  const overflow = trigger === "overflow";
  const summary = settings.modelSummary
    ? await summarise(cx, host, params, settings.modelSummaryTimeoutSeconds)
    : undefined;
  if (settings.modelSummary) stored = await host.open();

  // In mid-turn `budget` compactions the host passes the window less its reserve.
  const windowTokens = (trigger === "budget" && attempt ? session.windowTokens : params.tokenBudget) || undefined;
  const step = await engine.compact(messages, { attempt: asNumber(attempt) ?? 1, windowTokens, overflow, summary });
  if (!step || !session.head) return { ok: true, compacted: false, reason: "already compacted" };
  // The host answers `/compact` itself.
  if (trigger === "manual") session.notice = undefined;

  const [tokensBefore, tokensAfter] = [step.tokensBefore, step.tokensAfter].map((tokens) =>
    Math.round(tokens + session.overheadTokens),
  ) as [number, number];
  const leads = new Set(session.entries.map(leadOf).map(({ role, timestamp }) => `${role}:${timestamp}`));
  const kept = stored.getBranch().find(({ message }) => leads.has(`${message?.role}:${message?.timestamp}`));
  // An id that matches no entry keeps none.
  const firstKeptEntryId = kept?.id ?? "none";
  const text = wordsOf(session.head);
  stored.appendCompaction(text, firstKeptEntryId, tokensBefore);
  return { ok: true, compacted: true, result: { summary: text, firstKeptEntryId, tokensBefore, tokensAfter } };
}
