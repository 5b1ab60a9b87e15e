// When the model is shown its plan.

import { estimateTokens } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { boardSettings } from "../settings.ts";
import { findConversation } from "../tree/conversations.ts";
import { isOpen } from "../tree/node.ts";
import { planStateOf, setPlanState, stepsOf } from "../tree/plan-state.ts";
import type { Tree } from "../tree/tree.ts";
import { changeNow, queueChange, readTree } from "../tree/writes.ts";
import { pruneTree } from "./prune.ts";

/** Of the model's window, so that a small one keeps room for the reply. */
const WINDOW_SHARE = 0.03;
const HEADING = "[Chela: your open plan, for reference. The user's message comes first.]";

function viewOf(tree: Tree, sessionKey: string, budgetTokens: number): string {
  const { afterOrder, focusId } = planStateOf(tree, sessionKey);
  const nodes = tree.outlineOf(sessionKey, afterOrder);
  return pruneTree(nodes, { budgetTokens, focusId, load: (id) => tree.get(id) });
}

function limitOf(cx: Cx, scope: Scope): number {
  return Math.min(cx.settings.get(boardSettings, scope).focusTokens, (scope.windowTokens ?? Infinity) * WINDOW_SHARE);
}

export async function focusView(
  cx: Cx<"db" | "host" | "sessions">,
  scope: Scope,
  budgetTokens: number,
): Promise<string | undefined> {
  const tree = await readTree(cx, scope.sessionKey);
  if (!tree || !stepsOf(tree, scope.sessionKey).some(isOpen)) return undefined;
  return viewOf(tree, scope.sessionKey, Math.min(budgetTokens, limitOf(cx, scope))) || undefined;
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
  if (cx.settings.get(boardSettings, scope).focusInSystemPrompt) return undefined;
  const { sessionKey } = scope;
  const tree = await readTree(cx, sessionKey);
  if (!tree) return undefined;
  const changedSeq = stepsOf(tree, sessionKey).reduce((newest, step) => Math.max(newest, step.seq), 0);
  if (changedSeq <= planStateOf(tree, sessionKey).seenSeq) return undefined;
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
  if (!(await readTree(cx, sessionKey))) return;
  await changeNow(cx, scope, (tree) => {
    const reset = { focusId: null, afterOrder: findConversation(tree.db, tree.id)?.lastOrder };
    setPlanState(tree, sessionKey, cause === "reset" ? reset : { seenSeq: 0 });
  });
}
