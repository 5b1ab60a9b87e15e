import type { Cx, ModelRequest, Scope, TurnOutcome } from "../../../../core/sdk.ts";
import type { Tree } from "../tree/tree.ts";
import { queueChange } from "../tree/writes.ts";
import { recordEdits } from "./edits.ts";
import { latestRun, newRun, openRun, type Run, record, runOf } from "./runs.ts";

function close(tree: Tree, run: Run, failure?: string): void {
  for (const { actionId, observationId, failed } of run.calls.values())
    if (!observationId && !failed)
      tree.update(actionId, { status: "bug", bugDetails: "The turn ended before this call had a result." });
  if (failure && run.stepId) tree.update(run.stepId, { status: "pending" });
  if (run.rootId) tree.update(run.rootId, { status: failure ? "bug" : "completed", bugDetails: failure });
}

export function beginTurn(cx: Cx<"db" | "host" | "sessions">, scope: Scope): undefined {
  const last = latestRun(cx, scope.sessionKey);
  if (last && !last.ended && last.runId !== scope.runId)
    queueChange(cx, scope, (tree) => close(tree, last, last.failure ?? "Another turn began before this one ended."));
  newRun(cx, scope);
}

export function beginRequest(cx: Cx<"db" | "host" | "sessions">, scope: Scope, runId: string): void {
  const run = latestRun(cx, scope.sessionKey);
  if (run?.runId !== runId) return;
  Object.assign(run, { waitingSince: cx.now(), timing: undefined, ended: false });
  const { rootId } = run;
  // A run that the host tries again after its end is in progress once more.
  record(cx, scope, (tree) => {
    if (rootId && tree.get(rootId)?.status !== "in-progress") tree.update(rootId, { status: "in-progress" });
  });
}

export function endRequest(cx: Cx, { sessionKey }: Scope, { runId, durationMs, bytes }: ModelRequest): void {
  const run = latestRun(cx, sessionKey);
  if (run?.runId === runId) run.timing = { latencyMs: durationMs, rawInputLength: bytes };
}

export function endTurn(
  cx: Cx<"capability" | "db" | "host" | "sessions">,
  scope: Scope,
  { success, error }: TurnOutcome,
): void {
  const run = runOf(cx, scope);
  run.ended = true;
  queueChange(cx, scope, (tree) => {
    openRun(tree, run);
    close(tree, run, success ? run.failure : (error ?? run.failure ?? "The run was aborted."));
  });
  cx.faults.background(recordEdits(cx, scope, run));
}
