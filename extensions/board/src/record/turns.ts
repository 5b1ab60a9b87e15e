import type { Cx, Scope, TurnOutcome } from "../../../../core/sdk.ts";
import type { Tree } from "../tree/tree.ts";
import { queueChange } from "../tree/writes.ts";
import { latestRun, newRun, openRun, type Run, runOf } from "./runs.ts";

function close(tree: Tree, run: Run, failure?: string): void {
  for (const { actionId, observationId, failed } of run.calls.values())
    if (!observationId && !failed)
      tree.update(actionId, { status: "bug", bugDetails: "The turn ended before this call had a result." });
  if (failure && run.stepId) tree.update(run.stepId, { status: "pending" });
  if (run.rootId) tree.update(run.rootId, { status: failure ? "bug" : "completed", bugDetails: failure });
}

export function beginTurn(cx: Cx<"db" | "sessions">, scope: Scope): undefined {
  const last = latestRun(cx, scope.sessionKey);
  if (last && !last.ended && last.runId !== scope.runId)
    queueChange(cx, scope, (tree) => close(tree, last, last.failure ?? "Another turn began before this one ended."));
  newRun(cx, scope);
}

export function endTurn(cx: Cx<"db" | "sessions">, scope: Scope, { success, error }: TurnOutcome): void {
  const run = runOf(cx, scope);
  run.ended = true;
  queueChange(cx, scope, (tree) => {
    openRun(tree, run);
    close(tree, run, success ? run.failure : (error ?? run.failure ?? "The run was aborted."));
  });
}
