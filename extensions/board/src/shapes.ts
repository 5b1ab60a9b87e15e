// What the server and the page agree on. It imports nothing, because the page is checked without Node's types.

export type NodeType = "prompt" | "sub-goal" | "thought" | "action" | "observation" | "conclusion";
export type Status = "pending" | "in-progress" | "completed" | "bug";
export type Outcome = "blocked" | "held" | "denied" | "asked" | "approved" | "observed";

/** The model call that produced a node. Nodes of one call share it. */
export interface LlmDiagnostics {
  /** Bytes of the request, where the host reports them. */
  rawInputLength?: number;
  tokenUsage?: { promptTokens: number; completionTokens: number; totalTokens: number };
  stopReason?: string;
  latencyMs?: number;
  model?: string;
  costUsd?: number;
}

export interface TaskNode {
  id: string;
  conversationId: string;
  /** `null` for the start of a turn. */
  parentId: string | null;
  nodeType: NodeType;
  name: string;
  status: Status;
  content: string;
  notes?: string;
  bugDetails?: string;
  /** Milliseconds since 1970. */
  timestamps: { created: number; started?: number; completed?: number };
  llmDiagnostics?: LlmDiagnostics;
  /** The further parents of a conclusion. */
  joins?: string[];
  /** Its place in the conversation, by time of creation. */
  order: number;
  /** Set on the steps of a plan: what declared them. */
  plannedBy?: "tag" | "host" | "tool" | "admin";
  /** Whose words start a turn. A wake-up, and what passes between an agent and its subagent, is a machine's. */
  from?: "person" | "machine";
  /** The guard's verdict on an action. */
  risk?: { score: number; action: string; reasons: string[] };
  /** What came of a verdict to stop. `asked` is still waiting, and `observed` ran because the guard only observes. */
  outcome?: Outcome;
  /** An observation that is no call's result, or an action that only carries other calls. */
  kind?: "edit" | "wake" | "script";
  /** On a request or a subagent: all its own model calls. */
  spent?: { tokens: number; costUsd?: number };
  /** Set when a text is only the start of one that is kept whole. */
  hasMore?: boolean;
  /** Set when `content` is what compression kept of `original`. */
  compression?: { original: string; originalChars: number; keptChars: number };
}

/** `brief` says that its texts were shortened for a first load. */
export type ShownNode = TaskNode & { withheld?: true; brief?: true };

export interface Summary {
  id: string;
  title: string;
  updatedAt: number;
  published: boolean;
  nodes: number;
  running: number;
  bugs: number;
  sessionKey?: string;
  agentId?: string;
  channel?: string;
  costUsd?: number;
}

export interface Amount {
  tokens: number;
  costUsd: number;
}

/** Without an `id`, the conversation is not on the board, and goes by its agent. */
export interface Link {
  id?: string;
  title: string;
}

export type Share = Link & Amount & { savedTokens: number };
export type Lane = "foreground" | "heartbeat" | "cron";

export interface Budget {
  name: string;
  unit: "tokens" | "usd";
  used: number;
  limit: number;
  agentId?: string;
  conversation?: Link;
}

export interface Stop {
  at: number;
  tool: string;
  decision: Outcome;
  summary?: string;
  reasons?: string[];
  conversation?: Link;
  nodeId?: string;
}

export interface TeamTask {
  id: string;
  agentId: string;
  name: string;
  title: string;
  state: string;
  words: { en: string; zh: string };
  workedMs: number;
  tokens?: number;
  costUsd?: number;
  firstLine: string;
  percent?: number;
}

export interface Pressure extends Link {
  readings: { at: number; usedTokens: number; budgetTokens: number }[];
}

/** A part whose extension is off is `null`. */
export interface Overview {
  savings?: { netTokens: number; byCause: Record<string, number> };
  spend: Record<"day" | "month", Amount & { unpricedCalls: number }>;
  timeZone?: string;
  /** Oldest first. `start` is the day's beginning in `timeZone`, which is the owner's. */
  days: { start: number; lanes: (Amount & { lane: Lane })[] }[];
  conversations: Share[];
  jobs: Share[];
  budgets: Budget[] | null;
  pressure: Pressure[] | null;
  guard: Stop[] | null;
  team: TeamTask[] | null;
}
