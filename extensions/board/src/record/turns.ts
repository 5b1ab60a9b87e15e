import type { App } from "../../../../core/runtime/runtime.ts";
import type { Scope } from "../../../../core/contract/scope.ts";
import type { TurnOutcome } from "../../../../core/contract/stages.ts";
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

export function beginTurn(app: App, scope: Scope): undefined {
  const last = latestRun(app, scope.sessionKey);
  if (last && !last.ended && last.runId !== scope.runId)
    queueChange(app, scope, (tree) => close(tree, last, last.failure ?? "Another turn began before this one ended."));
  newRun(app, scope);
}

export function endTurn(app: App, scope: Scope, { success, error }: TurnOutcome): void {
  const run = runOf(app, scope);
  run.ended = true;
  queueChange(app, scope, (tree) => {
    openRun(tree, run);
    close(tree, run, success ? run.failure : (error ?? run.failure ?? "The run was aborted."));
  });
}
