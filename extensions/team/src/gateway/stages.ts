import { type Cx, type Scope, type Stages, sharedMap } from "../../../../core/sdk.ts";
import { isOver, moveSession, openSession, type SessionState, sessions } from "../agents/sessions.ts";
import { acknowledge } from "../messages/outbox.ts";
import { teamSettings } from "../settings.ts";
import { read, transact } from "../storage/transaction.ts";
import { noteForCheck } from "./checks.ts";
import { liveOf, recentTraffic, teamOf } from "./team-of.ts";
import { isWorker, noteCall, noteCost, noteMessage, noteResult } from "./work-log.ts";

const KEPT_TRAFFIC = 100;
const lastBeats = sharedMap<number>("team.beats", 2000);

async function track(
  cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">,
  scope: Scope,
  state: SessionState,
  isTurnStart = false,
): Promise<void> {
  if (scope.incognito || isWorker(cx, scope.sessionKey)) return;
  const { sessionKey: key, agentId, rootKey } = scope;
  const hasMore = await transact(teamOf(cx), async (tx) => {
    // A session that ended and is spoken to again is a new one.
    const known = await tx.get(sessions, key);
    if (known && isOver(known)) await tx.set(sessions, key, undefined);
    const session = await openSession(tx, { key, agentId, rootKey });
    if (session.state === "pending") moveSession(tx, session, "running");
    moveSession(tx, session, state);
    if (scope.origin === "person" && isTurnStart) session.woken = undefined;
    return isTurnStart && acknowledge(tx, key, scope.resumes);
  });
  if (hasMore) liveOf(cx).kick?.();
}

export function stagesOf(cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">): Stages {
  return {
    async turnStart(scope) {
      if (!isWorker(cx, scope.sessionKey)) await track(cx, scope, "running", true);
      else {
        // Neither a run that started after its abort nor the host's own recovery may work beside the next attempt.
        const session = await read(teamOf(cx), sessions, scope.sessionKey);
        if (!session || isOver(session)) return { refuse: "This team task has ended or moved to another session." };
      }
      return undefined;
    },
    call({ scope, command }) {
      if (!command || process.platform !== "linux") return undefined;
      if (!cx.sessions.lineage(scope.sessionKey).some((key) => isWorker(cx, key))) return undefined;
      const { memoryLimit } = cx.settings.get(teamSettings, scope);
      // The data limit, because runtimes such as Node reserve far more address space than they use.
      return memoryLimit
        ? { params: { command: `ulimit -d ${Math.floor(memoryLimit * 1024)}\n${command}` } }
        : undefined;
    },
    decided: (call, verdict) => (verdict.block === undefined ? noteCall(cx, call) : undefined),
    called(call, outcome) {
      if (!call.scope.subagent) return undefined;
      noteForCheck(cx, call, outcome);
      return noteResult(cx, call, outcome);
    },
    message: (scope, message) => cx.faults.background(noteMessage(cx, scope, message)),
    modelCall(scope, call) {
      cx.faults.background(noteCost(cx, scope, call));
      const beats = cx.state(lastBeats);
      if (!beats.has(scope.sessionKey)) beats.set(scope.sessionKey, cx.now());
      const last = beats.get(scope.sessionKey) as number;
      if (cx.now() - last < cx.settings.get(teamSettings).heartbeatSeconds * 1000) return;
      beats.set(scope.sessionKey, cx.now());
      cx.faults.background(track(cx, scope, "running"));
    },
    // Health comes from every model call that an agent makes, so a busy agent is never pinged.
    requestEnded({ agentId }, { ending, firstByteMs }) {
      if (ending === "aborted") return;
      const traffic = cx.state(recentTraffic);
      const sample = { at: cx.now(), ok: ending === "answered", firstByteMs };
      traffic.set(agentId, [...(traffic.get(agentId) ?? []), sample].slice(-KEPT_TRAFFIC));
    },
    turnEnd: (scope, { success }) => track(cx, scope, !scope.subagent ? "idle" : success ? "completed" : "failed"),
  };
}
