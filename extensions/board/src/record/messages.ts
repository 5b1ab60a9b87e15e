// Turns a model's reply into thoughts, steps and the conclusion.

import { asRecord, asString, textOf } from "../../../../core/lib/index.ts";
import type { Cx, HostMessage, ModelCall, Scope } from "../../../../core/sdk.ts";
import type { LlmDiagnostics } from "../tree/node.ts";
import type { Tree } from "../tree/tree.ts";
import { recordResultMessage } from "./calls.ts";
import { stepsInText, syncPlan } from "./plans.ts";
import type { Run } from "./run.ts";
import { addWork, latestRun, record, runOf, show } from "./runs.ts";
import { parseTags, type Tag } from "./tags.ts";

const FAILURES: Record<string, string> = {
  length: "The reply was cut off at the model's output limit.",
  aborted: "The run was aborted.",
  error: "The model call failed.",
};

function diagnosticsOf(message: HostMessage, call?: ModelCall): LlmDiagnostics {
  const stopReason = asString(message.stopReason);
  if (!call) return { stopReason };
  const promptTokens = call.input + call.cacheRead + call.cacheWrite;
  const tokenUsage = { promptTokens, completionTokens: call.output, totalTokens: promptTokens + call.output };
  return { stopReason, tokenUsage, model: call.model, costUsd: call.costUsd };
}

function addTags(tree: Tree, run: Run, tags: Tag[]): void {
  const ids: (string | undefined)[] = [];
  const steps = tags.flatMap((tag) => (tag.name === "plan" ? stepsInText(tag.text) : []));
  const firstPlan = tags.findIndex((tag) => tag.name === "plan");
  for (const [i, tag] of tags.entries()) {
    const parentId = ids[tag.parent ?? -1];
    const content = tag.text.trim();
    if (i === firstPlan && steps.length > 0) syncPlan(tree, run, "tag", steps);
    const nodeType = tag.name === "think" ? "thought" : "action";
    const fields = { nodeType, parentId, name: content, content, status: "completed" } as const;
    ids.push(tag.name !== "plan" && content ? addWork(tree, run, fields).id : parentId);
  }
}

function conclude(tree: Tree, run: Run, content: string): void {
  const { failure, rootId: parentId, diagnostics: llmDiagnostics } = run;
  const joins = [...run.tips.values()].filter((id) => tree.get(id));
  const status = failure ? "bug" : "completed";
  const name = content || (failure ? "No answer" : "(no text)");
  const from = run.subagent ? ("machine" as const) : undefined;
  const fields = { parentId, name, content, from, joins, llmDiagnostics, bugDetails: failure };
  const { id } = tree.add({ nodeType: "conclusion", status, ...fields });
  run.tips.clear();
  run.spawner?.tips.set(run.sessionKey, id);
}

function addReply(tree: Tree, run: Run, message: HostMessage): void {
  const blocks = Array.isArray(message.content) ? message.content.map(asRecord) : [];
  const think = (content: string): unknown =>
    content && addWork(tree, run, { nodeType: "thought", name: content, content, status: "completed" });
  for (const block of blocks) if (block.type === "thinking") think(asString(block.thinking)?.trim() ?? "");
  const { tags, text } = parseTags(textOf(message.content));
  addTags(tree, run, tags);

  const failure = FAILURES[String(message.stopReason)];
  run.failure = failure && [failure, asString(message.errorMessage)].filter(Boolean).join(" ");
  if (!failure && blocks.some((block) => block.type === "toolCall")) think(text.trim());
  else conclude(tree, run, text.trim());
}

function addSpending(tree: Tree, { rootId = "" }: Run, { tokenUsage, costUsd }: LlmDiagnostics): void {
  if (!tokenUsage) return;
  const { spent } = tree.get(rootId) ?? {};
  const tokens = (spent?.tokens ?? 0) + tokenUsage.totalTokens;
  tree.update(rootId, { spent: { tokens, costUsd: (spent?.costUsd ?? 0) + (costUsd ?? 0) || undefined } });
}

export function recordMessage(
  cx: Cx<"db" | "host" | "sessions">,
  scope: Scope,
  message: HostMessage,
  call?: ModelCall,
): void {
  if (message.role === "toolResult") {
    runOf(cx, scope).waitingSince = cx.now();
    recordResultMessage(cx, scope, message);
  }
  // The host also stores its own notices and the replies of slash commands as the assistant's.
  if (message.role !== "assistant" || message.provider === "openclaw") return;
  if (!scope.runId || (latestRun(cx, scope.sessionKey)?.ended && !call)) return;
  const run = runOf(cx, scope);
  // The host ends a turn that waits by aborting it.
  if (run.waits && message.stopReason === "aborted") return;
  run.waits = false;
  run.plans ||= /<plan/i.test(textOf(message.content));
  if (run.unshown && cx.host.heartbeats.alertIn(message)) show(cx, run);
  const diagnostics = { ...diagnosticsOf(message, call), latencyMs: cx.now() - run.waitingSince, ...run.timing };
  run.timing = undefined;
  record(cx, scope, (tree) => {
    run.diagnostics = diagnostics;
    addReply(tree, run, message);
    addSpending(tree, run, diagnostics);
  });
}
