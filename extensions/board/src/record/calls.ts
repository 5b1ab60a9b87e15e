// A tool call is an action with an observation under it. The host reports its result up to three times, in any order.

import { asNumber, asRecord, asString, hashesIn, redactValue, textOf } from "../../../../core/lib/index.ts";
import {
  type CallOutcome,
  type Cx,
  type HostMessage,
  type Scope,
  sharedMap,
  type ToolCall,
  type ToolResult,
  type Verdict,
} from "../../../../core/sdk.ts";
import type { Outcome } from "../shapes.ts";
import { MAX_CONTENT_CHARS, safeText, type TaskNode } from "../tree/node.ts";
import type { Tree } from "../tree/tree.ts";
import { noteCause } from "./causes.ts";
import { stepsInCall, syncPlan } from "./plans.ts";
import type { CallNodes, Run } from "./run.ts";
import { addWork, record, runOf, show } from "./runs.ts";

const SUBJECTS = ["command", "path", "file_path", "url", "query", "title", "name", "task", "action"];
const ERROR_LINES = 6;
const ERROR_CHARS = 600;
/** How much of a background command's id the host quotes when it ends. */
const PROCESS_ID_CHARS = 8;

const asking = sharedMap<Run>("board.asking", 100);

type Call = Pick<ToolCall, "id" | "tool" | "params" | "parentId" | "waits"> & Partial<Pick<ToolCall, "kind">>;

interface Result {
  text: string;
  failure?: string;
  compression?: TaskNode["compression"];
  delivered?: boolean;
}

function addAction(tree: Tree, run: Run, call: Call, verdict: Pick<TaskNode, "risk" | "outcome"> = {}): CallNodes {
  const { id, tool, params, parentId, waits } = call;
  const subject = SUBJECTS.map((key) => asString(params[key])).find(Boolean) ?? "";
  const bounded = JSON.stringify(params, (_key, value) =>
    typeof value === "string" && value.length > MAX_CONTENT_CHARS ? safeText(value) : value,
  );
  const content = JSON.stringify(redactValue(JSON.parse(bounded)), null, 1);
  const action = addWork(tree, run, {
    nodeType: "action",
    name: `${tool} ${subject}`,
    content,
    status: "in-progress",
    kind: call.kind === "script" ? "script" : undefined,
    ...verdict,
  });
  const nodes = { actionId: action.id, wrapperId: parentId, waits };
  run.calls.set(id, nodes);
  return nodes;
}

/** A command's last lines, where its error is. Redaction comes first, since it needs to see a secret whole. */
function endOf(output: string, exitCode: unknown): string {
  const lines = safeText(output.slice(-MAX_CONTENT_CHARS / 2)).split("\n");
  const telling = lines.filter((line) => line.trim() && !line.includes(`exited with code ${exitCode}`));
  return telling.slice(-ERROR_LINES).join("\n").slice(-ERROR_CHARS);
}

function failureIn(details: unknown, isError: boolean, text: string): string | undefined {
  const { exitCode, status } = asRecord(details);
  if (asNumber(exitCode)) return `The command exited with code ${exitCode}.\n${endOf(text, exitCode)}`.trim();
  return isError || status === "error" || status === "failed" ? text || "The call failed." : undefined;
}

function settle(tree: Tree, run: Run, nodes: CallNodes, { text, failure, compression, delivered }: Result): void {
  const isFirst = !nodes.observationId;
  const fields = { name: text.trim() || "(no output)", content: text, compression };
  if (!nodes.observationId) {
    const action = tree.get(nodes.actionId);
    if (!action) return;
    nodes.observationId = tree.add({ nodeType: "observation", parentId: action.id, status: "completed", ...fields }).id;
    if (action.parentId && run.tips.has(action.parentId)) run.tips.set(action.parentId, nodes.observationId);
  } else if (delivered && !nodes.delivered && (compression || text.length !== nodes.chars))
    tree.update(nodes.observationId, fields);
  nodes.chars = text.length;
  nodes.delivered ||= delivered;
  if (failure || nodes.failed) tree.update(nodes.observationId, { status: "bug" });
  if (nodes.failed) return;
  nodes.failed = failure !== undefined;
  if (isFirst || failure) tree.update(nodes.actionId, { status: failure ? "bug" : "completed", bugDetails: failure });
}

function outcomeOf({ block, ask, risk }: Verdict): Outcome | undefined {
  if (block !== undefined) return risk?.action === "confirm" && !risk.passed ? "held" : "blocked";
  return ask ? "asked" : risk?.passed;
}

export function recordCall(cx: Cx<"db" | "host" | "sessions">, call: ToolCall, verdict: Verdict): void {
  const [run, outcome, { block }] = [runOf(cx, call.scope), outcomeOf(verdict), verdict];
  const risk = verdict.risk && {
    score: verdict.risk.score,
    action: verdict.risk.action,
    reasons: verdict.risk.reasons,
  };
  if (call.waits && block === undefined) run.waits = true;
  if (outcome) show(cx, run);
  if (outcome === "asked") cx.state(asking).set(`${call.scope.sessionKey}\n${call.id}`, run);
  if (outcome === "held") noteCause(cx, { run, what: "held call" });
  record(cx, call.scope, (tree) => {
    const nodes = addAction(tree, run, call, { risk, outcome });
    if (block === undefined) return;
    nodes.failed = true;
    tree.update(nodes.actionId, { status: "bug", bugDetails: block });
  });
}

export function recordAnswer(cx: Cx<"db" | "host" | "sessions">, call: ToolCall, outcome: Outcome): void {
  // A question can outlive its turn.
  const run = cx.state(asking).get(`${call.scope.sessionKey}\n${call.id}`);
  if (!run) return;
  if (outcome === "held") noteCause(cx, { run, what: "held call" });
  const change = (tree: Tree): void => {
    const nodes = run.calls.get(call.id);
    if (!nodes) return;
    nodes.failed ||= outcome !== "approved";
    const bugDetails = outcome === "denied" ? "The owner denied this call." : "This call was held for the owner.";
    tree.update(nodes.actionId, outcome === "approved" ? { outcome } : { outcome, status: "bug", bugDetails });
  };
  record(cx, call.scope, change, run);
}

export function recordOutcome(
  cx: Cx<"db" | "host" | "sessions">,
  call: ToolCall,
  { result, error }: CallOutcome,
): void {
  const { content, details } = asRecord(result);
  const text = textOf(content) || (error ?? "");
  const run = runOf(cx, call.scope);
  const { status, sessionId } = asRecord(details);
  if (call.kind === "shell" && status === "running" && typeof sessionId === "string")
    noteCause(cx, { run, what: "command", sign: `(${sessionId.slice(0, PROCESS_ID_CHARS)},` });
  run.plans ||= call.kind === "plan";
  record(cx, call.scope, (tree) => {
    const failure = failureIn(details, error !== undefined, asRecord(details).exitCode ? text : (error ?? text));
    settle(tree, run, run.calls.get(call.id) ?? addAction(tree, run, call), { text, failure });
    if (!failure && call.kind === "plan") syncPlan(tree, run, "host", stepsInCall(call.params));
  });
}

/** What arrived had been cut by the host, and the whole of it went straight to the archive. */
async function recordRestored(
  cx: Cx<"archive" | "db" | "host" | "sessions">,
  { call, texts }: ToolResult,
): Promise<void> {
  const [run, kept] = [runOf(cx, call.scope), texts.join("\n")];
  const found = await Promise.all(hashesIn(kept).map((hash) => cx.archive.get(call.scope, hash)));
  const original = found.flatMap((each) => (each.state === "found" ? each.text : [])).join("\n");
  const compression = { original, originalChars: original.length, keptChars: kept.length };
  if (original)
    record(cx, call.scope, (tree) => tree.update(run.calls.get(call.id)?.observationId ?? "", { compression }), run);
}

export function recordDelivery(cx: Cx<"archive" | "db" | "host" | "sessions">, delivery: ToolResult): void {
  const { call, originals, texts, details, isError } = delivery;
  record(cx, call.scope, (tree, run) => {
    const [original, text] = [originals.join("\n"), texts.join("\n")];
    const compression =
      original === text ? undefined : { original, originalChars: original.length, keptChars: text.length };
    const result = { text, compression, failure: failureIn(details, isError, text), delivered: true };
    const nodes = run.calls.get(call.id) ?? addAction(tree, run, call);
    nodes.isScript = call.via === "code_mode";
    settle(tree, run, nodes, result);
  });
  if (delivery.restored) cx.faults.background(recordRestored(cx, delivery));
}

/** The only word of a call that was denied, named no tool, or ran in a runtime without tool hooks. */
export function recordResultMessage(cx: Cx<"db" | "host" | "sessions">, scope: Scope, message: HostMessage): void {
  const id = String(message.toolCallId);
  const text = textOf(message.content);
  record(cx, scope, (tree, run) => {
    const known = run.calls.get(id) ?? [...run.calls.values()].findLast(({ wrapperId }) => wrapperId === id);
    if (known?.isScript && known.observationId) tree.update(known.observationId, { name: text, content: text });
    if (known?.observationId || known?.failed) return;
    const nodes = known ?? addAction(tree, run, { id, tool: asString(message.toolName) ?? "tool", params: {} });
    settle(tree, run, nodes, { text, failure: failureIn(message.details, message.isError === true, text) });
  });
}
