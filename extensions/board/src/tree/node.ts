import { clip, clipLine, REDACTED, redactSecrets } from "../../../../core/lib/index.ts";

export const NODE_TYPES = ["prompt", "sub-goal", "thought", "action", "observation", "conclusion"] as const;
export const STATUSES = ["pending", "in-progress", "completed", "bug"] as const;
export const MAX_NAME_CHARS = 120;
export const MAX_CONTENT_CHARS = 16_000;
/** Redaction comes before the cut, and needs to see a secret whole. */
const SECRET_CHARS = 4000;
/** A chat may quote a link to the board, and be published later. */
const VIEWER_KEY = /(\/#(?:c=[^\s&]{1,600}&)?k=)[\w.%-]{27,}/g;

export type NodeType = (typeof NODE_TYPES)[number];
export type Status = (typeof STATUSES)[number];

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
  /** Set when `content` is what compression kept of `original`. */
  compression?: { original: string; originalChars: number; keptChars: number };
}

export function isOpen({ status }: { status: Status }): boolean {
  return status === "pending" || status === "in-progress";
}

/** The host puts queued events, such as the end of a command with its output, in front of a person's message. */
export function withoutEvents(request: string): string {
  return request.replace(/^System(?: \(untrusted\))?:.*\n*/gm, "");
}

export function safeText(text: string, limit: number = MAX_CONTENT_CHARS): string {
  const start = text.slice(0, limit + SECRET_CHARS);
  const redacted = redactSecrets(start).replace(VIEWER_KEY, `$1${REDACTED}`);
  // Masks can shorten the text so much that the ragged end of the slice would show.
  const whole = start.length < text.length ? `${redacted.slice(0, -SECRET_CHARS / 10)}…` : redacted;
  return clip(whole, limit).toWellFormed();
}

export function safeName(text: string): string {
  return clipLine(safeText(text.trimStart(), MAX_NAME_CHARS * 4), MAX_NAME_CHARS);
}
