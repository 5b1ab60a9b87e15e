// When the model is shown its plan.

import { estimateTokens } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { forgetCauses } from "../record/causes.ts";
import { latestRun } from "../record/runs.ts";
import { boardSettings } from "../settings.ts";
import { findConversation } from "../tree/conversations.ts";
import { openPlans, planStateOf, setPlanState } from "../tree/plan-state.ts";
import type { Tree } from "../tree/tree.ts";
import { changeNow, flush, queueChange, readTree, writtenTree } from "../tree/writes.ts";
import { pruneTree } from "./prune.ts";

/** Of the model's window, so that a small one keeps room for the reply. */
const WINDOW_SHARE = 0.03;
const HEADING = "[Chela: your plan has open steps. Mark any that are done. The user's message comes first.]";

/** Steps alone: the calls are in the model's history already. */
function viewOf(tree: Tree, sessionKey: string, budgetTokens: number): string {
  const steps = [...openPlans(tree, sessionKey)].flatMap(([owner, plan]) =>
    plan.map((step) => (step.parentId === owner ? { ...step, parentId: null } : step)),
  );
  const { focusId } = planStateOf(tree, sessionKey);
  return pruneTree(steps, { budgetTokens, focusId, load: (id) => tree.get(id) });
}

/** This runs before a model request, so it waits for queued writes only when they may hold a plan. */
async function plannedTree(cx: Cx<"db" | "host" | "sessions">, sessionKey: string): Promise<Tree | undefined> {
  const run = latestRun(cx, sessionKey);
  if (run?.plans || run?.stepId) await flush(cx);
  return writtenTree(cx, sessionKey);
}

function limitOf(cx: Cx, scope: Scope): number {
  return Math.min(cx.settings.get(boardSettings, scope).focusTokens, (scope.windowTokens ?? Infinity) * WINDOW_SHARE);
}

export async function focusView(
  cx: Cx<"db" | "host" | "sessions">,
  scope: Scope,
  budgetTokens: number,
): Promise<string | undefined> {
  const tree = await plannedTree(cx, scope.sessionKey);
  return (tree && viewOf(tree, scope.sessionKey, Math.min(budgetTokens, limitOf(cx, scope)))) || undefined;
}

async function headedView(
  cx: Cx<"db" | "host" | "sessions">,
  scope: Scope,
  budgetTokens: number,
): Promise<string | undefined> {
  const view = await focusView(cx, scope, Math.min(budgetTokens, limitOf(cx, scope)) - estimateTokens(HEADING) - 2);
  return view && `${HEADING}\n${view}`;
}

/** Once after each change of the plan, and after a compaction. It rides on the new message, so the cache holds. */
export async function focusNote(
  cx: Cx<"db" | "host" | "sessions">,
  scope: Scope,
  budgetTokens: number,
): Promise<string | undefined> {
  // A heartbeat would use up the reminder, and then leave the history.
  if (scope.origin === "heartbeat" || cx.settings.get(boardSettings, scope).focusInSystemPrompt) return undefined;
  const { sessionKey } = scope;
  const tree = await plannedTree(cx, sessionKey);
  if (!tree) return undefined;
  const changedSeq = [...openPlans(tree, sessionKey).values()]
    .flat()
    .reduce((newest, step) => Math.max(newest, step.seq), 0);
  const isSeen = (): boolean => changedSeq <= planStateOf(tree, sessionKey).seenSeq;
  if (isSeen()) return undefined;
  // That it was seen may still be queued.
  await flush(cx);
  if (isSeen()) return undefined;
  const note = await headedView(cx, scope, budgetTokens);
  if (note) queueChange(cx, scope, (tree) => setPlanState(tree, sessionKey, { seenSeq: changedSeq }));
  return note;
}

export async function focusInstructions(cx: Cx<"db" | "host" | "sessions">, scope: Scope): Promise<string | undefined> {
  return cx.settings.get(boardSettings, scope).focusInSystemPrompt ? headedView(cx, scope, Infinity) : undefined;
}

/** The model no longer sees its plan after a compaction, and must not see it after a reset. */
export async function loseSight(
  cx: Cx<"db" | "host" | "sessions">,
  scope: Scope,
  cause: "compaction" | "reset",
): Promise<void> {
  const { sessionKey } = scope;
  if (cause === "reset") forgetCauses(cx, sessionKey);
  if (!(await readTree(cx, sessionKey))) return;
  await changeNow(cx, scope, (tree) => {
    const reset = { focusId: null, afterOrder: findConversation(tree.db, tree.id)?.lastOrder };
    setPlanState(tree, sessionKey, cause === "reset" ? reset : { seenSeq: 0 });
    if (cause === "reset") tree.db.run("UPDATE board_conversations SET named = 0 WHERE session_key = ?", sessionKey);
  });
}
