import { clip, clipLine, REDACTED, redactSecrets } from "../../../../core/lib/index.ts";
import type { LlmDiagnostics, NodeType, Status, TaskNode } from "../shapes.ts";

export const NODE_TYPES = ["prompt", "sub-goal", "thought", "action", "observation", "conclusion"] as const;
export const STATUSES = ["pending", "in-progress", "completed", "bug"] as const;
export const MAX_NAME_CHARS = 120;
export const MAX_CONTENT_CHARS = 16_000;
/** What is kept of a longer text beside its node. */
export const MAX_WHOLE_CHARS = 1_000_000;
/** Redaction comes before the cut, and needs to see a secret whole. */
const SECRET_CHARS = 4000;
/** A chat may quote a link to the board, and be published later. */
const VIEWER_KEY = /(\/#(?:c=[^\s&]{1,600}&)?k=)[\w.%-]{27,}/g;

export type { LlmDiagnostics, NodeType, Status, TaskNode };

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
