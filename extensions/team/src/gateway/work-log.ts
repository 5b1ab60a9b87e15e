// Keeps a running task's record up to date: what it called and got, what it cost, and that it is getting on.
import { clip, clipLine, redactSecrets, textOf, valueAt } from "../../../../core/lib/index.ts";
import type { CallOutcome, Cx, HostMessage, ModelCall, Scope, ToolCall } from "../../../../core/sdk.ts";
import { moveSession, sessions, WORKER_PREFIX } from "../agents/sessions.ts";
import type { ClaimedTask } from "../daemon/ports.ts";
import { transact } from "../storage/transaction.ts";
import { tasks } from "../tasks/records.ts";
import { messagesHeardIn } from "./prompt.ts";
import { teamOf } from "./team-of.ts";

const KEPT_CALLS = 40;
const KEPT_FILES = 100;
const RESULT_CHARS = 2000;
const ALL_RESULTS_CHARS = 24_000;
const ARROW = "\n  → ";

type Needs = Cx<"db" | "host" | "journal" | "redis" | "sessions">;

/** The scheduler keeps the state of these sessions. */
export const isWorker = (cx: Cx<"host">, sessionKey: string): boolean =>
  cx.host.keys.subagentName(sessionKey)?.startsWith(WORKER_PREFIX) === true;

/** A task's own subagents work for it too. */
async function update(cx: Needs, scope: Scope, change: (task: ClaimedTask) => void): Promise<void> {
  const key = scope.subagent && cx.sessions.lineage(scope.sessionKey).find((each) => isWorker(cx, each));
  if (!key) return;
  await transact(teamOf(cx), async (tx) => {
    const session = await tx.get(sessions, key);
    const task = session?.taskId === undefined ? undefined : await tx.get(tasks, session.taskId);
    if (!session || !task?.claim) return;
    moveSession(tx, session, "running");
    task.claim.activeAt = tx.now;
    change(task as ClaimedTask);
  });
}

const lineOf = ({ tool, params }: ToolCall): string =>
  `${tool} ${clipLine(redactSecrets(JSON.stringify(params)), 200)}`;

/** Before the call runs, so that the one that hangs is on record too. */
export function noteCall(cx: Needs, call: ToolCall): Promise<void> {
  return update(cx, call.scope, ({ claim }) => {
    claim.did = [...claim.did, lineOf(call)].slice(-KEPT_CALLS);
  });
}

export function noteResult(cx: Needs, call: ToolCall, { result, error }: CallOutcome): Promise<void> {
  return update(cx, call.scope, ({ claim }) => {
    const text = error ? `failed: ${error}` : textOf(valueAt(result, ["content"])) || "done";
    const at = claim.did.indexOf(lineOf(call));
    // Redaction needs to see a secret whole, so it comes before the last cut.
    if (at >= 0) claim.did[at] += ARROW + clip(redactSecrets(text.slice(0, 10 * RESULT_CHARS)), RESULT_CHARS);
    for (let i = 0; claim.did.join("").length > ALL_RESULTS_CHARS && i < claim.did.length; i++)
      claim.did[i] = clip(claim.did[i] ?? "", 400);
    if (call.kind === "write" && !error)
      claim.wrote = [...new Set([...(claim.wrote ?? []), ...call.paths])].slice(-KEPT_FILES);
  });
}

export function noteCost(
  cx: Needs,
  scope: Scope,
  { input, output, cacheRead, cacheWrite, costUsd }: ModelCall,
): Promise<void> {
  return update(cx, scope, (task) => {
    task.tokens = (task.tokens ?? 0) + input + output + cacheRead + cacheWrite;
    if (costUsd !== undefined) task.costUsd = (task.costUsd ?? 0) + costUsd;
  });
}

/** The host says yes to a message before the run has taken it. Only one that is in the transcript has been read. */
export async function noteMessage(cx: Needs, scope: Scope, { role, content }: HostMessage): Promise<void> {
  const heard = role === "user" && isWorker(cx, scope.sessionKey) && messagesHeardIn(textOf(content));
  if (heard)
    await update(cx, scope, ({ claim }) => {
      claim.messagesRead = Math.max(claim.messagesRead ?? 0, heard);
    });
}
