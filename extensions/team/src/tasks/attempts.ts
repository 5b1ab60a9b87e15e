import { clip } from "../../../../core/lib/index.ts";
import { getAgent, noteOutcome, spendTime } from "../agents/health.ts";
import { leaveSession } from "../agents/sessions.ts";
import type { Transaction } from "../storage/transaction.ts";
import { end } from "./lifecycle.ts";
import { type Claim, canFallBack, logTask, moveTask, type Task, tasks, timeoutMsOf } from "./records.ts";

/** A task that takes its gateway down must not do so for ever. */
const MAX_INTERRUPTIONS = 5;
const KEPT_HISTORY = 6;
const MAX_BACKOFF_MS = 3_600_000;
/** A task that delegates again after each answer must end too. */
const MAX_ATTEMPTS = 100;

export type AttemptOutcome =
  | { kind: "done"; text: string }
  /** `giveUp` says that no retry can help: on this `agent`, or for the `task` on any agent. */
  | { kind: "failed"; error: string; giveUp?: "agent" | "task" }
  | { kind: "timeout" | "preempted" | "interrupted" | "cancelled" };

export function fallBack(tx: Transaction, task: Task, reason: string): void {
  logTask(tx, task, "fallback", { to: task.fallbackAgent, reason });
  Object.assign(task, { agentId: task.fallbackAgent, failures: 0, route: undefined });
  moveTask(tx, task, "queued");
}

/** Does nothing unless `token` still holds the claim, so a late or repeated outcome is harmless. */
export async function finishAttempt(
  tx: Transaction,
  id: string,
  token: string,
  outcome: AttemptOutcome,
): Promise<void> {
  const task = await tx.get(tasks, id);
  const claim = task?.claim;
  if (!task || claim?.token !== token) return;
  task.claim = undefined;
  await account(tx, task, claim, outcome);
  if (outcome.kind === "done" && !task.cancelling) return succeed(tx, task, claim, outcome.text);
  if (task.cancelling || outcome.kind === "cancelled")
    return end(tx, task, "cancelled", { error: "it was stopped while running" });

  const error =
    outcome.kind === "failed"
      ? clip(outcome.error, 2000)
      : outcome.kind === "timeout"
        ? `timed out after ${claim.allowedMs / 1000} s`
        : `was ${outcome.kind}`;
  remember(task, claim, `did not finish (${error})`);
  logTask(tx, task, "attempt-ended", { attempt: task.attempts, error });
  if (outcome.kind === "preempted") return moveTask(tx, task, "queued");
  if (outcome.kind === "interrupted") {
    if (++task.interruptions <= MAX_INTERRUPTIONS) return moveTask(tx, task, "queued");
    return end(tx, task, "failed", { error: `its gateway stopped ${task.interruptions} times while it ran` });
  }
  const giveUp = outcome.kind === "failed" ? outcome.giveUp : undefined;
  if (!giveUp && ++task.failures <= task.retries) {
    const backoffMs = Math.min(
      MAX_BACKOFF_MS,
      tx.team.settings(task.agentId).backoffSeconds * 500 * 2 ** task.failures,
    );
    moveTask(tx, task, "delayed", { backoffMs });
    task.at += backoffMs;
  } else if (giveUp !== "task" && canFallBack(task)) fallBack(tx, task, error);
  else await end(tx, task, "failed", { error });
}

async function account(tx: Transaction, task: Task, claim: Claim, outcome: AttemptOutcome): Promise<void> {
  const { kind } = outcome;
  const agent = await getAgent(tx, task.agentId);
  agent.running = agent.running.filter((id) => id !== task.id);
  spendTime(agent, claim.startedAt, Math.min(0, tx.now - claim.startedAt - claim.allowedMs));
  if (agent.trial === task.id) agent.trial = undefined;
  const hadFullTime = claim.allowedMs >= timeoutMsOf(task, tx.team.settings(task.agentId));
  // A spent budget says nothing about the agent.
  const atFault = kind === "failed" ? outcome.giveUp !== "task" : kind === "timeout" && hadFullTime;
  if (kind === "done" || atFault) noteOutcome(tx, agent, kind === "done");
  const next = kind === "done" ? (task.worktree ? "completed" : "idle") : atFault ? "failed" : "stopped";
  await leaveSession(tx, claim.sessionKey, next);
}

function remember(task: Task, { did }: Claim, ending: string): void {
  const calls = did.length > 0 ? `It had called:\n${did.map((line) => `- ${line}`).join("\n")}` : "It called no tools.";
  task.history = [...task.history, `Attempt ${task.attempts}, by ${task.agentId}, ${ending}. ${calls}`].slice(
    -KEPT_HISTORY,
  );
}

async function succeed(tx: Transaction, task: Task, claim: Claim, result: string): Promise<void> {
  if (task.openJobs.length > 0 || task.reports.length > claim.reportsRead) {
    if (task.attempts >= MAX_ATTEMPTS)
      return end(tx, task, "failed", { error: `it still delegated after ${MAX_ATTEMPTS} turns` });
    remember(task, claim, `paused for the work that it had delegated, saying: ${clip(result, 1000)}`);
    return moveTask(tx, task, task.openJobs.length > 0 ? "waiting" : "queued");
  }
  if (!task.worktree) return end(tx, task, "completed", { result });
  task.result = result;
  moveTask(tx, task, "merging");
}
