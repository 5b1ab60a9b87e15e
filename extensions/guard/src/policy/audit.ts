// One journal entry for each tool call, written when its outcome is known.

import { asString, clip, redactSecrets, redactValue } from "../../../../core/lib/index.ts";
import type { Cx, HostMessage, Scope, ToolCall } from "../../../../core/sdk.ts";
import { callKey } from "../../../../hosts/openclaw/hooks/call-log.ts";
import { modelCallOf } from "../../../../hosts/openclaw/hooks/messages.ts";
import { runOf } from "../runs.ts";

const MAX_OPEN = 1000;
const SUMMARY_LENGTH = 500;
/** Redaction comes before the cut, and needs to see a secret whole. */
const REDACTED_LENGTH = 30_000;

export interface CallRecord {
  call: ToolCall;
  decision: "allowed" | "observed" | "asked" | "approved" | "denied" | "held" | "blocked";
  approver?: string;
  costUsd?: number;
  tokens?: number;
}

const openRecords = (cx: Cx): Map<string, CallRecord> => cx.shared("guard.records", () => new Map());
const keyOf = ({ scope, id }: ToolCall): string => callKey(scope.sessionKey, id);

/** What a person needs to recognise a call, without secrets or the text of files. */
export function summaryOf({ tool, params, paths }: Pick<ToolCall, "tool" | "params" | "paths">): string {
  const command = tool === "exec" ? asString(params.command) : undefined;
  const text = command ?? (paths.length > 0 ? paths.join(" ") : JSON.stringify(redactValue(params)));
  const place = command && typeof params.workdir === "string" ? `(in ${params.workdir}) ` : "";
  return clip(redactSecrets(place + text.slice(0, REDACTED_LENGTH)), SUMMARY_LENGTH);
}

/** A model call's cost is shared among the tool calls that it made. */
export function noteCost(cx: Cx, scope: Scope, message: HostMessage): void {
  const call = modelCallOf(message);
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
  const records = openRecords(cx);
  const oldest = records.size >= MAX_OPEN ? records.values().next().value : undefined;
  for (const stale of [oldest, records.get(keyOf(call))]) if (stale) closeRecord(cx, stale.call);
  records.set(keyOf(call), record);
  return record;
}

export function closeRecord(
  cx: Cx<"journal">,
  call: ToolCall,
  outcome: { stopped?: boolean; durationMs?: number; failed?: boolean } = {},
): void {
  const record = openRecords(cx).get(keyOf(call));
  if (!record) return;
  openRecords(cx).delete(keyOf(call));
  const { approver, costUsd, tokens } = record;
  const { score, action, reasons } = record.call.risk ?? {};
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
  for (const { call } of openRecords(cx).values())
    if (call.scope.sessionKey === sessionKey && call.scope.runId === runId) closeRecord(cx, call);
}
