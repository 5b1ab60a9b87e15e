import type { Compacted, CompactionRequest, Cx, HostMessage } from "../../../../core/sdk.ts";
import { leadOf } from "../history/entries.ts";
import { wordsOf } from "../history/messages.ts";
import type { HistoryStep, Session } from "../history/session.ts";
import { withoutPinned } from "../ledger/render.ts";

/** The text of the host's summariser, or nothing when it fails or is slow. */
export function summaryWithin(cx: Cx, seconds: number, request: CompactionRequest): Promise<string | undefined> {
  const timeout = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const signal = AbortSignal.any([timeout, ...(request.signal ? [request.signal] : [])]);
  return cx.faults.contain(() => {
    const slow = new Error("the ledger stands alone, as the summariser was slow");
    const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(slow)));
    return Promise.race([request.summarise(signal), aborted]);
  });
}

/** A step as the host records it in its transcript, where any other engine, and any reader, would find it. */
export function compactedBy(step: HistoryStep, { head, entries, overheadTokens }: Session): Compacted | undefined {
  if (!head) return undefined;
  const nameOf = ({ role, timestamp }: HostMessage): string => `${role}:${timestamp}`;
  const leads = new Set(entries.map(leadOf).map(nameOf));
  return {
    summary: withoutPinned(wordsOf(head)),
    tokensBefore: Math.round(step.tokensBefore + overheadTokens),
    tokensAfter: Math.round(step.tokensAfter + overheadTokens),
    keeps: (message) => leads.has(nameOf(message)),
  };
}
