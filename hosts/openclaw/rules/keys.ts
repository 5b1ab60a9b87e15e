// The host's own tests of a session key live in a module that takes a second to import.
import type { KeyFacts, SessionKeys } from "../../../core/sdk.ts";
import type { HostConfig } from "../types.ts";

export function readKey(sessionKey: string): KeyFacts {
  const key = sessionKey.trim();
  return {
    agentId: /^agent:([^:]+):/i.exec(key)?.[1]?.toLowerCase() ?? "main",
    incognito: /^agent:[^:]+:(?:dashboard|subagent|internal-session-effects):incognito-[^:]+$/i.test(key),
    group: /:(?:group|channel|room):/i.test(key),
    subagent: /^(?:agent:[^:]+:)?subagent:/i.test(key),
    jobId: /^agent:[^:]+:cron:([^:]+)/i.exec(key)?.[1],
  };
}

export function keyFor(config: HostConfig, agentId: string, name?: string): string {
  return `agent:${agentId}:${name ?? (config.session?.mainKey?.trim().toLowerCase() || "main")}`;
}

export function isMainKey(config: HostConfig, sessionKey: string): boolean {
  const main = keyFor(config, readKey(sessionKey).agentId);
  return [main, `${main}:heartbeat`, "global"].includes(sessionKey);
}

export const isPersonalKey = (sessionKey: string): boolean => /:(?:direct|dm):/i.test(sessionKey);

export function keysOf(config: () => HostConfig): SessionKeys {
  return {
    read: readKey,
    of: (agentId, name) => keyFor(config(), agentId, name),
    isMain: (sessionKey) => isMainKey(config(), sessionKey),
    isPersonal: isPersonalKey,
    ofSubagent: (agentId, name) => `agent:${agentId}:subagent:${name}`,
    subagentName: (sessionKey) => /^agent:[^:]+:subagent:(.+)/.exec(sessionKey)?.[1],
    isKey: (text) => text.startsWith("agent:"),
    isThread: (sessionKey) => /:(?:thread|topic):/i.test(sessionKey),
    isChore: (sessionKey, jobName = "") =>
      /^agent:[^:]+:internal-session-effects:/i.test(sessionKey) || jobName.startsWith("skill-collection-review-"),
  };
}
