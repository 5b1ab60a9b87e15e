import type { Gateway } from "../../core/sdk.ts";
import { ownersRoute, sendToChat } from "./outbound.ts";
import { readKey } from "./rules/keys.ts";
import { aborter, imposeLimits, runSubagent, steerer } from "./subagents.ts";
import type { HostApi, HostConfig } from "./types.ts";
import { wake } from "./wake.ts";

export function gatewayOf(api: HostApi): Gateway {
  return {
    log: (line, level = "info") => api.logger[level](line),
    subagents: {
      run: (turn, signal) => runSubagent(api, turn, signal),
      limit: (sessionKey, limits) => imposeLimits(api, sessionKey, limits),
    },
    aborter,
    steerer,
    hasSession: (sessionKey) =>
      api.runtime.agent.session.getSessionEntry({ agentId: readKey(sessionKey).agentId, sessionKey }) !== undefined,
    wake: (sessionKey, message, waiter) => wake(api, sessionKey, message, waiter),
    tell: (route, notice) => sendToChat(api, route, notice),
    ownersRoute: () => ownersRoute(api.runtime.config.current() as HostConfig),
  };
}
