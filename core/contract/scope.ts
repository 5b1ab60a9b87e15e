export const WEB_CHAT = "webchat";

/** Who started a turn. Only a person's turns count as the user's words. */
export type Origin = "person" | "heartbeat" | "cron" | "agent";

/** Who reads a reply: `owner`, `sender:CHANNEL:ID`, or all in a chat, as `chat:KEY` or `chat:CHANNEL:ID`. */
export type Audience = string;
export const OWNER: Audience = "owner";
export const senderAudience = (channel: string, senderId: string): Audience => `sender:${channel}:${senderId}`;

/** Whether text that was fetched for `intended` may be shown. What names nobody is the owner's, or its group's. */
export function isFor(intended: Audience | null | undefined, scope: Scope, audience: Audience): boolean {
  return intended ? intended === audience : audience === OWNER || audience === `chat:${scope.rootKey}`;
}

/** What the name of a conversation says about it. */
export interface KeyFacts {
  agentId: string;
  /** No content of this session may reach the disk: use `db.for(scope)`. */
  incognito: boolean;
  /** Everyone in a group reads the replies, also those to the owner. A scope knows of groups that its key hides. */
  group: boolean;
  subagent: boolean;
  /** The cron job behind the turn. */
  jobId?: string;
}

/** A chat in a chat app, as the host addresses it. */
export interface Route {
  channel: string;
  to: string;
  accountId?: string;
  threadId?: string | number;
}

/** Who is acting, where, and on whose behalf. A snapshot: ask `sessions` again for a later one. */
export interface Scope extends KeyFacts {
  /** The conversation. It outlives `/new` and `/reset`. */
  sessionKey: string;
  /** The host's id of the session, for calls to the host. It can outlive `/new`. */
  sessionId: string;
  /** One transcript of the conversation: what the model has in its history. */
  transcriptId: string;
  runId?: string;
  /** The conversation that started this one. */
  parentKey?: string;
  /** The top of the chain of parents; its own key when it has none. */
  rootKey: string;
  channel?: string;
  /** The chat that this turn or command came from. Absent in web chat, and when no chat started the turn. */
  route?: Route;
  /** Who reads that chat, where neither the key nor the sender says. Ask `sessions.audienceOf`. */
  readers?: Audience;
  senderId?: string;
  /** True only when the host said that this turn's sender is the gateway's owner. */
  isOwner: boolean;
  origin: Origin;
  /** Set when Chela started this turn, to go on with what waited in that chat. */
  resumes?: Waiter;
  /** Outside any gateway turn: the CLI, `chela call` or MCP, run by the machine's user. Limits per turn do not apply. */
  local: boolean;
  sandboxed: boolean;
  /** In a sandbox, the folder of this machine that the agent has in place of its workspace. */
  sandboxDir?: string;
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

/** Who waits for an approval or a result, and in which chat. Plain data, to be stored with what is waited for. */
export type Waiter = Pick<Scope, "channel" | "route" | "group" | "readers" | "senderId" | "isOwner">;

/** The person who wrote, as `CHANNEL:ID`. In web chat the host names only the client program, which many people use. */
export function senderOf({ channel = "", senderId }: Scope): string | undefined {
  return senderId && channel !== WEB_CHAT ? `${channel}:${senderId}` : undefined;
}

/** Whether a reply may show what happened in other conversations. */
export function isOwnerAlone({ isOwner, group }: Scope): boolean {
  return isOwner && !group;
}
