import type { App } from "../../core/runtime/runtime.ts";
import { agentOf } from "../../core/contract/scope.ts";

/**
 * Starts a turn in a conversation, or follows the one that is running, with `message` as a system event.
 * The turn's origin is `heartbeat`. Wake a subagent's root instead of the subagent, whose run has ended.
 * Returns false outside a gateway.
 */
export function wakeSession(app: App, sessionKey: string, message: string): boolean {
  const system = app.host?.runtime.system;
  if (!system) return false;
  system.enqueueSystemEvent(message, { sessionKey });
  // The host runs an immediate wake from a hook even for an agent whose heartbeat is off.
  system.requestHeartbeat({
    source: "hook",
    intent: "immediate",
    reason: "hook:chela",
    agentId: agentOf(sessionKey),
    sessionKey,
  });
  return true;
}
