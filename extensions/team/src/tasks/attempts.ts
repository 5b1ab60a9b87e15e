import { clip } from "../../../../core/lib/index.ts";
import { getAgent, noteOutcome, spendTime } from "../agents/health.ts";
import { leaveSession } from "../agents/sessions.ts";
import type { Transaction } from "../storage/transaction.ts";
import { ask, end } from "./lifecycle.ts";
import { type Claim, canFallBack, logTask, moveTask, type Task, tasks, timeoutMsOf } from "./records.ts";

/** A task that takes its gateway down must not do so for ever. */
const MAX_INTERRUPTIONS = 5;
const KEPT_HISTORY = 6;
const EARLIER_CHARS = 6000;
const MAX_BACKOFF_MS = 3_600_000;
/** A task that delegates again after each answer must end too. */
const MAX_ATTEMPTS = 100;

export type StopReason = "timeout" | "stalled" | "preempted" | "interrupted" | "cancelled";

export type AttemptOutcome =
  | { kind: "done"; text: string }
  /** The member says that it could not, or that it needs an answer. */
  | { kind: "declined" | "asked"; text: string }
  /** `giveUp` says that no retry can help: on this `agent`, or for the `task` on any agent. */
  | { kind: "failed"; error: string; giveUp?: "agent" | "task" }
  | { kind: StopReason };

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
  if (task.cancelling || outcome.kind === "cancelled")
    return end(tx, task, "cancelled", { error: "it was stopped while running" });
  if ("text" in outcome) {
    if (goesOn(task, claim, outcome.kind)) return pause(tx, task, claim, outcome.text);
    if (outcome.kind === "done") return succeed(tx, task, outcome.text);
    if (outcome.kind === "asked") {
      remember(task, claim, "paused to ask a question");
      return ask(tx, task, clip(outcome.text, 2000));
    }
  }

  const error = errorOf(tx, task, claim, outcome);
  remember(task, claim, `did not finish (${error})`);
  logTask(tx, task, "attempt-ended", { attempt: task.attempts, error });
  if (outcome.kind === "preempted") return moveTask(tx, task, "queued");
  if (outcome.kind === "interrupted") {
    if (++task.interruptions <= MAX_INTERRUPTIONS) return moveTask(tx, task, "queued");
    return end(tx, task, "failed", { error: `its gateway stopped ${task.interruptions} times while it ran` });
  }
  const giveUp = outcome.kind === "failed" ? outcome.giveUp : outcome.kind === "declined" && "agent";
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

function errorOf(tx: Transaction, task: Task, claim: Claim, outcome: AttemptOutcome): string {
  if (outcome.kind === "failed") return clip(outcome.error, 2000);
  if ("text" in outcome) return clip(outcome.text, 2000) || "it gave up";
  if (outcome.kind === "stalled") return `made no progress for ${tx.team.settings(task.agentId).stallSeconds} s`;
  const ms = Math.min(
    timeoutMsOf(task, tx.team.settings(task.agentId)),
    Math.max(claim.allowedMs, tx.now - claim.startedAt),
  );
  return outcome.kind === "timeout" ? `timed out after ${Math.round(ms) / 1000} s` : `was ${outcome.kind}`;
}

async function account(tx: Transaction, task: Task, claim: Claim, outcome: AttemptOutcome): Promise<void> {
  const { kind } = outcome;
  const agent = await getAgent(tx, task.agentId);
  const tookMs = tx.now - claim.startedAt;
  task.workedMs = (task.workedMs ?? 0) + tookMs;
  agent.running = agent.running.filter((id) => id !== task.id);
  spendTime(agent, claim.startedAt, Math.min(0, tookMs - claim.allowedMs));
  if (agent.trial === task.id) agent.trial = undefined;
  const hadFullTime = claim.allowedMs >= timeoutMsOf(task, tx.team.settings(task.agentId));
  // A spent budget says nothing about the agent, and one that says it cannot do a task is in working order.
  const atFault =
    kind === "failed" ? outcome.giveUp !== "task" : kind === "stalled" || (kind === "timeout" && hadFullTime);
  const answered = "text" in outcome;
  if (answered || atFault) noteOutcome(tx, agent, answered);
  const next = answered ? (task.worktree ? "completed" : "idle") : atFault ? "failed" : "stopped";
  await leaveSession(tx, claim.sessionKey, next);
}

/** Only the latest attempt keeps its results whole. */
function remember(task: Task, { did, wrote }: Claim, ending: string): void {
  const { percent, currentStep } = task.progress ?? {};
  const got = [percent === undefined ? "" : `${percent}%`, currentStep].filter(Boolean).join(", ");
  const lines = [
    `Attempt ${task.attempts}, by ${task.agentId}, ${ending}.${got && ` It had got to: ${got}.`}`,
    ...(wrote ? [`It wrote: ${wrote.join(", ")}`] : []),
    did.length > 0 ? `It had called:\n${did.map((line) => `- ${line}`).join("\n")}` : "It called no tools.",
  ];
  const earlier = task.history.map((text) => (did.length > 0 ? clip(text, EARLIER_CHARS) : text));
  task.history = [...earlier, lines.join("\n")].slice(-KEPT_HISTORY);
}

/** A reply is not the last word while news for the task is unread, or still to come. */
function goesOn(task: Task, claim: Claim, kind: AttemptOutcome["kind"]): boolean {
  return hasNews(task, claim) || (task.openJobs.length > 0 && kind !== "asked");
}

const hasNews = (task: Task, claim: Claim): boolean =>
  task.reports.length > claim.reportsRead || (task.messages?.length ?? 0) > (claim.messagesRead ?? 0);

async function pause(tx: Transaction, task: Task, claim: Claim, text: string): Promise<void> {
  if (task.attempts >= MAX_ATTEMPTS)
    return end(tx, task, "failed", { error: `it still delegated after ${MAX_ATTEMPTS} turns` });
  remember(task, claim, `paused for messages or delegated work, saying: ${clip(text, EARLIER_CHARS)}`);
  moveTask(tx, task, hasNews(task, claim) ? "queued" : "waiting");
}

async function succeed(tx: Transaction, task: Task, result: string): Promise<void> {
  if (!task.worktree) return end(tx, task, "completed", { result });
  task.result = result;
  moveTask(tx, task, "merging");
}
