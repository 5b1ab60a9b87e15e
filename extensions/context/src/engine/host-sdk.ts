import { lazy } from "../../../../core/lib/index.ts";
import type { Message } from "../history/messages.ts";
import type { Params } from "./slot.ts";

export type Target = NonNullable<Params<"compact">["sessionTarget"]>;

interface StoredEntry {
  id: string;
  type: string;
  message?: Message;
}

/** The part of the host's `SessionManager` that is used here. The host ships these two modules without types. */
export interface StoredSession {
  getBranch(): StoredEntry[];
  buildSessionContext(): { messages: Message[] };
  appendCompaction(summary: string, firstKeptEntryId: string, tokensBefore: number): string;
}

// @ts-expect-error: untyped
const sessions = lazy(() => import("openclaw/plugin-sdk/agent-sessions"));
// @ts-expect-error: untyped
const transcripts = lazy(() => import("openclaw/plugin-sdk/session-transcript-runtime"));

/** For writing. It loads every stored event. */
export async function openStored(target: Target): Promise<StoredSession> {
  const { SessionManager } = await sessions();
  return SessionManager.openAsync(target);
}

/** The messages since the last compaction or reset, however many. */
export async function readContext(target: Target): Promise<Message[]> {
  const { SessionManager } = await sessions();
  const stored: StoredSession = await SessionManager.openModelContextAsync(target);
  return stored.buildSessionContext().messages;
}

/** Adds a message that people see in web chat and that no model is sent. */
export async function showInChat(target: Target, text: string, idempotencyKey: string): Promise<void> {
  const { appendAssistantMirrorMessageByIdentity } = await transcripts();
  const outcome = await appendAssistantMirrorMessageByIdentity({ ...target, text, idempotencyKey });
  if (!outcome.ok) throw new Error(`the notice did not reach the chat: ${outcome.reason}`);
}
