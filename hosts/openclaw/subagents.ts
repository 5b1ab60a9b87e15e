import { setTimeout as sleep } from "node:timers/promises";
import { lazy, messageOf } from "../../core/lib/index.ts";
import type { SubagentAnswer, SubagentTurn, ToolLimits } from "../../core/sdk.ts";
import { readKey } from "./rules/keys.ts";
import type { HostApi } from "./types.ts";

const STARTUP_RETRY_MS = 500;
const WAIT_MS = 30_000;
const ABORT_EVERY_MS = 250;
/** A run that is still queued in the host cannot be aborted yet. Past this, it is refused when it starts. */
const ABORT_PATIENCE_MS = 15_000;

type Request = Parameters<HostApi["runtime"]["subagent"]["run"]>[0];

const harness = lazy(() => import("openclaw/plugin-sdk/agent-harness-runtime"));

export const aborter = async (): Promise<(sessionId: string) => unknown> => (await harness()).abortAgentHarnessRun;

export const steerer = async (): Promise<(sessionId: string, text: string) => boolean> =>
  (await harness()).queueAgentHarnessMessage;

async function abort({ runtime }: HostApi, sessionKey: string, hasEnded: () => boolean): Promise<void> {
  const abortRun = await aborter();
  for (let waited = 0; !hasEnded() && waited < ABORT_PATIENCE_MS; waited += ABORT_EVERY_MS) {
    const sessionId = runtime.agent.session.getSessionEntry({
      agentId: readKey(sessionKey).agentId,
      sessionKey,
    })?.sessionId;
    if (sessionId) abortRun(sessionId);
    await sleep(ABORT_EVERY_MS);
  }
}

/** Services start before the gateway accepts runs. That is no failure of the agent's, so it costs no retry. */
async function launch({ runtime }: HostApi, request: Request, signal: AbortSignal): Promise<{ runId: string }> {
  for (;;) {
    try {
      return await runtime.subagent.run({ ...request, deliver: false });
    } catch (error) {
      if (signal.aborted || !messageOf(error).includes("unavailable during gateway startup")) throw error;
    }
    await sleep(STARTUP_RETRY_MS);
  }
}

export function runSubagent(
  api: HostApi,
  { bare, ...turn }: SubagentTurn,
  signal: AbortSignal,
): Promise<SubagentAnswer> {
  const light = bare && { disableTools: true, lightContext: true };
  return runTurn(api, { ...turn, ...light, promptMode: "minimal", lane: "subagent" }, signal);
}

export async function runTurn(
  api: HostApi,
  request: Request,
  signal: AbortSignal = new AbortController().signal,
): Promise<SubagentAnswer> {
  if (signal.aborted) return { error: "aborted" };
  const { subagent } = api.runtime;
  const { runId } = await launch(api, request, signal);
  let isOver = false;
  const wait = async (): Promise<SubagentAnswer> => {
    while (!isOver) {
      const { status, error, endedAt, stopReason, terminalReply } = await subagent.waitForRun({
        runId,
        timeoutMs: WAIT_MS,
      });
      if (status === "ok" && !signal.aborted)
        return { text: terminalReply?.disposition === "visible" ? terminalReply.text : "" };
      if (status === "ok" || status === "error" || endedAt !== undefined)
        return { error: error ?? stopReason ?? status };
      await sleep(ABORT_EVERY_MS);
    }
    return { error: "aborted" };
  };
  const { promise: aborted, resolve } = Promise.withResolvers<void>();
  const onAbort = (): void => resolve();
  signal.addEventListener("abort", onAbort);
  if (signal.aborted) resolve();
  try {
    const stopped = aborted.then(() => abort(api, request.sessionKey, () => isOver));
    return await Promise.race([wait(), stopped.then(() => ({ error: "aborted" }))]);
  } finally {
    isOver = true;
    signal.removeEventListener("abort", onAbort);
  }
}

/** Stores the limits where the host keeps a subagent's, so that they bind the task's own subagents too. */
export async function imposeLimits({ runtime }: HostApi, sessionKey: string, limits: ToolLimits): Promise<void> {
  const { getSessionEntry, upsertSessionEntry } = runtime.agent.session;
  const place = { agentId: readKey(sessionKey).agentId, sessionKey };
  const inherited = {
    inheritedToolPolicyVersion: 1 as const,
    inheritedToolAllow: limits.allow,
    inheritedToolDeny: limits.deny,
  };
  const entry = getSessionEntry(place) ?? { sessionId: crypto.randomUUID(), updatedAt: Date.now() };
  await upsertSessionEntry({ ...place, entry: { ...entry, ...inherited } });
}
