// One journal entry for each tool call, written when its outcome is known.

import { clip, redactSecrets, redactValue } from "../../../../core/lib/index.ts";
import {
  type Cx,
  type HostMessage,
  type ModelCall,
  type Scope,
  type StoppedCall,
  sharedMap,
  type ToolCall,
  type Verdict,
} from "../../../../core/sdk.ts";
import { runOf } from "../runs.ts";

const SUMMARY_LENGTH = 500;
/** Redaction comes before the cut, and needs to see a secret whole. */
const REDACTED_LENGTH = 30_000;
/** Approved calls are filed with the stops, so more are read than are wanted. */
const APPROVALS_PER_STOP = 20;

export interface CallRecord {
  call: ToolCall;
  decision: "allowed" | "observed" | "asked" | "approved" | "denied" | "held" | "blocked";
  risk?: Verdict["risk"];
  approver?: string;
  costUsd?: number;
  tokens?: number;
}

const openRecords = sharedMap<CallRecord>("guard.records", 1000);
const keyOf = ({ scope, id }: ToolCall): string => `${scope.sessionKey}\n${id}`;

/** What a person needs to recognise a call, without secrets or the text of files. */
export function summaryOf({ command, workdir, params, paths }: ToolCall): string {
  const text = command ?? (paths.length > 0 ? paths.join(" ") : JSON.stringify(redactValue(params)));
  const place = command && workdir !== undefined ? `(in ${workdir}) ` : "";
  return clip(redactSecrets(place + text.slice(0, REDACTED_LENGTH)), SUMMARY_LENGTH);
}

/** A model call's cost is shared among the tool calls that it made. */
export function noteCost(cx: Cx, scope: Scope, message: HostMessage, call?: ModelCall): void {
  if (!call || !Array.isArray(message.content)) return;
  const shares = message.content.filter((block) => block?.type === "toolCall").length;
  runOf(cx, scope).cost = {
    usd: call.costUsd,
    tokens: call.input + call.output + call.cacheRead + call.cacheWrite,
    shares,
  };
}

export function openRecord(cx: Cx<"journal">, call: ToolCall): CallRecord {
  const record: CallRecord = { call, decision: "allowed" };
  const { cost } = runOf(cx, call.scope);
  if (cost && cost.shares > 0) {
    record.tokens = Math.round(cost.tokens / cost.shares);
    record.costUsd = cost.usd === undefined ? undefined : cost.usd / cost.shares;
    Object.assign(cost, {
      tokens: cost.tokens - record.tokens,
      usd: cost.usd && cost.usd - (record.costUsd ?? 0),
      shares: cost.shares - 1,
    });
  }
  const records = cx.state(openRecords);
  const oldest = records.size >= records.max ? [...records.values()].at(-1) : undefined;
  for (const stale of [oldest, records.get(keyOf(call))]) if (stale) closeRecord(cx, stale.call);
  records.set(keyOf(call), record);
  return record;
}

export function closeRecord(
  cx: Cx<"journal">,
  call: ToolCall,
  outcome: { stopped?: boolean; durationMs?: number; failed?: boolean } = {},
): void {
  const record = cx.state(openRecords).get(keyOf(call));
  if (!record) return;
  cx.state(openRecords).delete(keyOf(call));
  const { approver, costUsd, tokens } = record;
  const { score, action, reasons } = record.risk ?? {};
  const decision = outcome.stopped && record.decision !== "held" ? "blocked" : record.decision;
  const { durationMs, failed } = outcome;
  cx.journal.record(call.scope, {
    kind: "guard.call",
    subject: call.tool,
    action,
    data: {
      score,
      decision,
      approver,
      durationMs,
      costUsd,
      tokens,
      failed,
      via: call.via,
      reasons,
      summary: summaryOf(call),
    },
  });
}

/** Calls that a run left unfinished are recorded too. */
export function closeRun(cx: Cx<"journal">, { sessionKey, runId }: Scope): void {
  for (const { call } of [...cx.state(openRecords).values()].reverse())
    if (call.scope.sessionKey === sessionKey && call.scope.runId === runId) closeRecord(cx, call);
}

export function stoppedCalls(cx: Cx<"journal">, limit: number): StoppedCall[] {
  return ["block", "confirm"]
    .flatMap((action) => cx.journal.read({ kind: "guard.call", action, limit: limit * APPROVALS_PER_STOP }))
    .filter(({ data }) => data.decision !== "approved")
    .sort((a, b) => b.id - a.id)
    .slice(0, limit)
    .map(({ at, sessionKey, subject = "", action, data }) => {
      const { summary, reasons, decision = action === "block" ? "blocked" : "held" } = data;
      return {
        at,
        sessionKey,
        tool: subject,
        summary,
        reasons,
        decision: decision === "asked" ? "held" : decision,
      } as StoppedCall;
    });
}
