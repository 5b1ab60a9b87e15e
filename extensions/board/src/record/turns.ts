import type { Cx, ModelRequest, Scope, TurnOutcome } from "../../../../core/sdk.ts";
import { openPlans } from "../tree/plan-state.ts";
import type { Tree } from "../tree/tree.ts";
import { queueChange } from "../tree/writes.ts";
import { causesOf, noteCause } from "./causes.ts";
import { recordEdits } from "./edits.ts";
import type { Run } from "./run.ts";
import { latestRun, newRun, record, runOf, show } from "./runs.ts";

/** A request is complete only when its plan is, which may be many turns later. */
function settleRequests(tree: Tree, { sessionKey }: Run, answeredId?: string): void {
  const open = openPlans(tree, sessionKey);
  const sql = `SELECT id FROM board_nodes WHERE conversation_id = ? AND session_key = ? AND status = 'pending'
    AND planned_by IS NULL`;
  for (const { id } of tree.db.all<{ id: string }>(sql, tree.id, sessionKey))
    if (!open.has(id)) tree.update(id, { status: "completed" });
  if (answeredId) tree.update(answeredId, { status: open.has(answeredId) ? "pending" : "completed" });
}

function close(tree: Tree, run: Run, { failure, waits }: Pick<Run, "failure" | "waits">): void {
  const unanswered = { status: "bug", bugDetails: "The turn ended before this call had a result." } as const;
  for (const call of run.calls.values())
    if (!call.observationId && !call.failed)
      tree.update(call.actionId, call.waits ? { status: "completed" } : unanswered);
  if (failure && run.stepId) tree.update(run.stepId, { status: "pending" });
  if (failure && run.rootId) tree.update(run.rootId, { status: "bug", bugDetails: failure });
  settleRequests(tree, run, failure || waits ? undefined : run.rootId);
}

export function beginTurn(cx: Cx<"db" | "host" | "sessions">, scope: Scope): undefined {
  const last = latestRun(cx, scope.sessionKey);
  if (last && !last.ended && last.runId !== scope.runId && !last.unshown && !last.isChore) {
    const { waits } = last;
    const failure = (): string => last.failure ?? "Another turn began before this one ended.";
    queueChange(cx, scope, (tree) => close(tree, last, waits ? { waits } : { failure: failure() }));
  }
  newRun(cx, scope);
}

export function beginRequest(cx: Cx<"db" | "host" | "sessions">, scope: Scope, runId: string): void {
  const run = latestRun(cx, scope.sessionKey);
  if (run?.runId !== runId) return;
  const { rootId, ended } = run;
  Object.assign(run, { waitingSince: cx.now(), timing: undefined, ended: false });
  if (rootId && !ended) return;
  // A run that the host tries again after its end is in progress once more.
  record(cx, scope, (tree) => ended && run.rootId && tree.update(run.rootId, { status: "in-progress" }));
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
  run.waits &&= !error;
  const { waits, spawner } = run;
  if (error) show(cx, run);
  if (spawner && !waits) noteCause(cx, { run: spawner, what: "subagent", sign: run.sessionKey });
  // A person's turn can be handed the report that an earlier one waits for, and then no wake-up comes.
  const reported = causesOf(cx, run.sessionKey).filter((cause) => cause.what === "subagent" && cause.run !== run);
  record(cx, scope, (tree) => {
    const failure = success ? run.failure : (error ?? run.failure ?? "The run was aborted.");
    close(tree, run, waits ? { waits } : { failure });
    for (const { run: earlier } of reported) {
      if (!earlier.waits || !run.byPerson) continue;
      earlier.waits = false;
      settleRequests(tree, earlier, earlier.rootId);
    }
  });
  cx.faults.background(recordEdits(cx, scope, run));
}
