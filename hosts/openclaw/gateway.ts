import type { Gateway } from "../../core/sdk.ts";
import { readKey } from "./rules/keys.ts";
import { aborter, imposeLimits, runTurn } from "./subagents.ts";
import type { HostApi } from "./types.ts";

export function gatewayOf(api: HostApi): Gateway {
  return {
    log: (line, level = "info") => api.logger[level](line),
    subagents: {
      run: (turn, signal) => runTurn(api, turn, signal),
      limit: (sessionKey, limits) => imposeLimits(api, sessionKey, limits),
    },
    aborter,
    hasSession: (sessionKey) =>
      api.runtime.agent.session.getSessionEntry({ agentId: readKey(sessionKey).agentId, sessionKey }) !== undefined,
    wake(sessionKey, message) {
      const { system } = api.runtime;
      const { agentId } = readKey(sessionKey);
      system.enqueueSystemEvent(message, { sessionKey });
      // The host runs an immediate wake from a hook even for an agent whose heartbeat is off.
      system.requestHeartbeat({ source: "hook", intent: "immediate", reason: "hook:chela", agentId, sessionKey });
    },
  };
}
