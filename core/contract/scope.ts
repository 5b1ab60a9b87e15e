export const WEB_CHAT = "webchat";

/** Who started a turn. Only a person's turns count as the user's words. */
export type Origin = "person" | "heartbeat" | "cron" | "agent";

/** Who is acting, where, and on whose behalf. A snapshot: ask `app.sessions` again for a later one. */
export interface Scope {
  agentId: string;
  /** The conversation. It outlives `/new` and `/reset`. */
  sessionKey: string;
  /** One transcript of that conversation. */
  sessionId: string;
  runId?: string;
  /** The conversation that started this one. */
  parentKey?: string;
  /** The top of the chain of parents; its own key when it has none. */
  rootKey: string;
  channel?: string;
  senderId?: string;
  /** True only when the host said that this turn's sender is the gateway's owner. */
  isOwner: boolean;
  origin: Origin;
  /** The cron job behind the turn. */
  jobId?: string;
  /** No content of this session may reach the disk: use `app.databaseFor(scope)`. */
  incognito: boolean;
  /** Outside any gateway turn: the CLI, `chela call` or MCP, run by the machine's user. Limits per turn do not apply. */
  local: boolean;
  sandboxed: boolean;
  /** The host confines this agent's file tools to its workspace. */
  workspaceOnly: boolean;
  /** The host denies this turn the `read` tool. */
  cannotRead?: boolean;
  workspace: string;
  /** Where a command without `workdir` runs. */
  cwd: string;
  /** The git root of the path or `workdir` last touched, else the workspace. */
  project: string;
  /** The text that started the current turn. */
  request: string;
  /** `provider/model`. */
  model?: string;
  windowTokens?: number;
  /** A settings profile that stands in for the agent's own. */
  profile?: string;
  /** Which of Chela's tools this turn can call. Empty until the host has said. */
  visibleTools: readonly string[];
}

// The host's own tests for these live in a module that takes a second to import.
export function isIncognitoKey(sessionKey: string): boolean {
  return /^agent:[^:]+:(?:dashboard|subagent|internal-session-effects):incognito-[^:]+$/i.test(sessionKey.trim());
}

export function isSubagentKey(sessionKey: string): boolean {
  return /^(?:agent:[^:]+:)?subagent:/i.test(sessionKey);
}

/** Everyone in a group reads the replies, also those to the owner. */
export function isGroupKey(sessionKey: string): boolean {
  return /:(?:group|channel|room):/i.test(sessionKey);
}

/** The person who wrote, as `CHANNEL:ID`. In web chat the host names only the client program, which many people use. */
export function senderOf({ channel = "", senderId }: Scope): string | undefined {
  return senderId && channel !== WEB_CHAT ? `${channel}:${senderId}` : undefined;
}

/** Whether a reply may show what happened in other conversations. */
export function isOwnerAlone({ isOwner, sessionKey }: Scope): boolean {
  return isOwner && !isGroupKey(sessionKey);
}

export function cronJobOf(sessionKey: string): string | undefined {
  return /^agent:[^:]+:cron:([^:]+)/i.exec(sessionKey)?.[1];
}

export function agentOf(sessionKey: string): string {
  return /^agent:([^:]+):/i.exec(sessionKey)?.[1] ?? "main";
}
