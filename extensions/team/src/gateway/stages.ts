import { asString, clipLine, redactSecrets } from "../../../../core/lib/index.ts";
import type { Cx, Scope, Stages, ToolCall } from "../../../../core/sdk.ts";
import type { HostApi } from "../../../../hosts/openclaw/types.ts";
import { isOver, moveSession, openSession, type SessionState, sessions, WORKER_MARK } from "../agents/sessions.ts";
import { acknowledge } from "../messages/outbox.ts";
import { teamSettings } from "../settings.ts";
import { read, transact } from "../storage/transaction.ts";
import { tasks } from "../tasks/records.ts";
import { liveOf, teamOf } from "./team-of.ts";

const KEPT_CALLS = 30;
const KEPT_TRAFFIC = 100;
const REMEMBERED_BEATS = 2000;

/** The scheduler keeps the state of these sessions. */
const isWorker = ({ sessionKey }: Scope): boolean => sessionKey.includes(WORKER_MARK);

async function track(
  cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">,
  scope: Scope,
  state: SessionState,
  isTurnStart = false,
): Promise<void> {
  if (scope.incognito || isWorker(scope)) return;
  const { sessionKey: key, agentId, rootKey } = scope;
  const hasMore = await transact(teamOf(cx), async (tx) => {
    // A session that ended and is spoken to again is a new one.
    const known = await tx.get(sessions, key);
    if (known && isOver(known)) await tx.set(sessions, key, undefined);
    const session = await openSession(tx, { key, agentId, rootKey });
    if (session.state === "pending") moveSession(tx, session, "running");
    moveSession(tx, session, state);
    if (scope.origin === "person" && isTurnStart) session.woken = undefined;
    return isTurnStart && acknowledge(tx, key);
  });
  if (hasMore) liveOf(cx).kick?.();
}

async function noteCall(
  cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">,
  { scope, tool, params }: ToolCall,
): Promise<void> {
  if (!isWorker(scope)) return;
  await transact(teamOf(cx), async (tx) => {
    const taskId = (await tx.get(sessions, scope.sessionKey))?.taskId;
    const claim = taskId === undefined ? undefined : (await tx.get(tasks, taskId))?.claim;
    if (claim)
      claim.did = [...claim.did, `${tool} ${clipLine(redactSecrets(JSON.stringify(params)), 200)}`].slice(-KEPT_CALLS);
  });
}

export const stages: Stages = {
  async turnStart(cx, scope) {
    if (!isWorker(scope)) await track(cx, scope, "running", true);
    else {
      // Neither a run that started after its abort nor the host's own recovery may work beside the next attempt.
      const session = await read(teamOf(cx), sessions, scope.sessionKey);
      if (!session || isOver(session)) return { refuse: "This team task has ended or moved to another session." };
    }
    return undefined;
  },
  call(cx, { scope, tool, params }) {
    const command = tool === "exec" && asString(params.command);
    if (
      !command ||
      process.platform !== "linux" ||
      !cx.sessions.lineage(scope.sessionKey).some((key) => key.includes(WORKER_MARK))
    )
      return undefined;
    const { memoryLimit } = cx.settings.get(teamSettings, scope);
    // The data limit, because runtimes such as Node reserve far more address space than they use.
    return memoryLimit ? { params: { command: `ulimit -d ${Math.floor(memoryLimit * 1024)}\n${command}` } } : undefined;
  },
  // Before the call runs, so that the one that hangs is on record too.
  decided: (cx, call, verdict) => (verdict.block === undefined ? noteCall(cx, call) : undefined),
  modelCall(cx, scope) {
    const beats = cx.shared("team.beats", () => new Map<string, number>());
    const last = beats.get(scope.sessionKey) ?? setBounded(beats, scope.sessionKey, cx.now(), REMEMBERED_BEATS);
    if (cx.now() - last < cx.settings.get(teamSettings).heartbeatSeconds * 1000) return;
    beats.set(scope.sessionKey, cx.now());
    cx.faults.background(track(cx, scope, "running"));
  },
  turnEnd: (cx, scope, { success }) => track(cx, scope, !scope.subagent ? "idle" : success ? "completed" : "failed"),
};

/** Health comes from every model call that an agent makes, so a busy agent is never pinged. */
export function watchTraffic(cx: Cx, api: HostApi): void {
  api.on("model_call_ended", ({ sessionKey, outcome, failureKind, timeToFirstByteMs }) => {
    if (!sessionKey || failureKind === "aborted") return;
    const { traffic } = liveOf(cx);
    const sample = { at: cx.now(), ok: outcome === "completed", firstByteMs: timeToFirstByteMs };
    traffic.set(agentOf(sessionKey), [...(traffic.get(agentOf(sessionKey)) ?? []), sample].slice(-KEPT_TRAFFIC));
  });
}
