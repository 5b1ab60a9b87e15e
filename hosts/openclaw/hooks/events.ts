// Hooks that only tell of something, each passed on as the stage of the same meaning.
import { type Runtime, runStagesSync, startStages } from "../../../core/runtime/index.ts";
import type { HostApi } from "../types.ts";
import { registerJobHook } from "./jobs.ts";
import { registerReplyLines } from "./reply-lines.ts";
import { keyOf } from "./scope.ts";

const ENDINGS = ["new", "reset", "idle", "daily"] as const;

export function registerEventHooks(runtime: Runtime, api: HostApi): void {
  const { sessions, faults } = runtime;

  api.on("model_call_started", ({ sessionKey, runId, contextTokenBudget }) => {
    // On the embedded runner no other hook has the window.
    const scope =
      sessionKey && faults.containSync(() => sessions.update(sessionKey, { windowTokens: contextTokenBudget }));
    if (scope) runStagesSync(runtime, (stages) => stages.requestSent?.(scope, runId));
  });

  api.on("model_call_ended", ({ sessionKey, runId, durationMs, outcome, failureKind, ...sizes }) => {
    const { requestPayloadBytes: bytes, timeToFirstByteMs: firstByteMs } = sizes;
    const ending = failureKind === "aborted" ? "aborted" : outcome === "error" ? "failed" : "answered";
    const request = { runId, durationMs, bytes, firstByteMs, ending } as const;
    if (sessionKey) runStagesSync(runtime, (stages) => stages.requestEnded?.(sessions.get(sessionKey), request));
  });

  api.on("after_compaction", (_event, { sessionKey }) =>
    sessionKey ? startStages(runtime, (stages) => stages.compacted?.(sessions.get(sessionKey))) : undefined,
  );

  api.on("subagent_spawned", ({ childSessionKey }, { requesterSessionKey }) => {
    if (requesterSessionKey) faults.containSync(() => sessions.adopt(childSessionKey, requesterSessionKey));
  });

  api.on("session_end", async ({ reason, sessionId, nextSessionId }, ctx) => {
    const sessionKey = keyOf(ctx);
    if (reason === "deleted") return runtime.upkeep.forget(sessionKey);
    const ending = ENDINGS.find((each) => each === reason);
    if (!ending) return;
    // Before any wait: the host starts the next turn without waiting for this hook.
    const ended = sessions.endTranscript(sessionKey, sessionId, nextSessionId);
    await startStages(runtime, (stages) => stages.transcriptEnd?.(sessions.get(sessionKey), ending));
    await faults.contain(() => runtime.archive.end(sessionKey, ended));
  });

  registerJobHook(runtime, api);
  registerReplyLines(runtime, api);
}
