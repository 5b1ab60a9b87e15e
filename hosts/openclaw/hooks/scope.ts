import type { ScopeFacts } from "../../../core/runtime/index.ts";
import type { Cx, Scope } from "../../../core/sdk.ts";

/** The ids that every hook's context may have. */
export interface HookIds {
  agentId?: string;
  sessionKey?: string;
  sessionId?: string;
  runId?: string;
}

export function keyOf({ agentId = "main", sessionKey, sessionId }: HookIds): string {
  return sessionKey ?? `agent:${agentId}:${sessionId ?? "unknown"}`;
}

export function scopeOf({ sessions }: Cx<"sessions">, ids: HookIds, facts: ScopeFacts = {}): Scope {
  const { agentId, sessionId, runId } = ids;
  return sessions.update(keyOf(ids), { agentId, sessionId, runId, ...facts });
}
