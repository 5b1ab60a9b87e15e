// A tool call is an action with an observation under it. The host reports its result up to three times, in any order.

import { asNumber, asRecord, asString, redactValue, textOf } from "../../../../core/lib/index.ts";
import type { CallOutcome, Cx, HostMessage, Scope, ToolCall, ToolResult, Verdict } from "../../../../core/sdk.ts";
import { MAX_CONTENT_CHARS, safeText, type TaskNode } from "../tree/node.ts";
import type { Tree } from "../tree/tree.ts";
import { stepsInCall, syncPlan } from "./plans.ts";
import { addWork, type CallNodes, type Run, record } from "./runs.ts";

const SUBJECTS = ["command", "path", "file_path", "url", "query", "title", "name", "task", "action"];

type Call = Pick<ToolCall, "id" | "tool" | "params" | "parentId">;

interface Result {
  text: string;
  failure?: string;
  compression?: TaskNode["compression"];
  delivered?: boolean;
}

function addAction(tree: Tree, run: Run, { id, tool, params, parentId }: Call, risk?: Verdict["risk"]): CallNodes {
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
    risk,
  });
  const nodes = { actionId: action.id, wrapperId: parentId };
  run.calls.set(id, nodes);
  return nodes;
}

function failureIn(details: unknown, isError: boolean, text: string): string | undefined {
  const { exitCode, status } = asRecord(details);
  if (asNumber(exitCode)) return `The command exited with code ${exitCode}.`;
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
  } else if (delivered && !nodes.delivered) tree.update(nodes.observationId, fields);
  nodes.delivered ||= delivered;
  if (nodes.failed) return;
  nodes.failed = failure !== undefined;
  if (isFirst || failure) tree.update(nodes.actionId, { status: failure ? "bug" : "completed", bugDetails: failure });
}

export function recordCall(cx: Cx<"db" | "host" | "sessions">, call: ToolCall, { block, risk }: Verdict): void {
  record(cx, call.scope, (tree, run) => {
    const nodes = addAction(tree, run, call, risk);
    if (block === undefined) return;
    nodes.failed = true;
    tree.update(nodes.actionId, { status: "bug", bugDetails: block });
  });
}

export function recordOutcome(
  cx: Cx<"db" | "host" | "sessions">,
  call: ToolCall,
  { result, error }: CallOutcome,
): void {
  const { content, details } = asRecord(result);
  const text = textOf(content) || (error ?? "");
  record(cx, call.scope, (tree, run) => {
    const failure = failureIn(details, error !== undefined, error ?? text);
    settle(tree, run, run.calls.get(call.id) ?? addAction(tree, run, call), { text, failure });
    if (!failure && call.kind === "plan") syncPlan(tree, run, "host", stepsInCall(call.params));
  });
}

export function recordDelivery(
  cx: Cx<"db" | "host" | "sessions">,
  { call, originals, texts, details, isError }: ToolResult,
): void {
  record(cx, call.scope, (tree, run) => {
    const [original, text] = [originals.join("\n"), texts.join("\n")];
    const compression =
      original === text ? undefined : { original, originalChars: original.length, keptChars: text.length };
    const result = { text, compression, failure: failureIn(details, isError, text), delivered: true };
    const nodes = run.calls.get(call.id) ?? addAction(tree, run, call);
    nodes.isScript = call.via === "code_mode";
    settle(tree, run, nodes, result);
  });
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
