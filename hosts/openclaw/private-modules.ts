// The host marks these modules private and ships them without types, so any release may move or change them.
import { lazy } from "../../core/lib/index.ts";
import type { Check, HostMessage } from "../../core/sdk.ts";

export interface StoredSession {
  getBranch(): { id: string; message?: HostMessage }[];
  buildSessionContext(): { messages: HostMessage[] };
  appendCompaction(summary: string, firstKeptEntryId: string, tokensBefore: number): string;
}

interface SessionManager {
  /** For writing. It loads every stored event. */
  openAsync(target: object): Promise<StoredSession>;
  /** The messages since the last compaction or reset, however many. */
  openModelContextAsync(target: object): Promise<StoredSession>;
  /** The newest events, through the reader that the host keeps running for its own turns. */
  openDetachedBoundedAsync?(
    target: object,
    limits: { maxBytes: number; maxEvents: number; onTruncated(): void },
  ): Promise<StoredSession>;
}

/** Adds a message that people see in web chat and that no model is sent. */
type AppendMirror = (message: { text: string; idempotencyKey: string }) => Promise<{ ok: boolean; reason?: string }>;

type ReadApprovals = () => { file: { defaults?: unknown; agents?: Record<string, unknown> } };

export interface QueuedEvent {
  id: string;
  text: string;
  ts: number;
  deliveryContext?: { channel?: string; to?: string; accountId?: string; threadId?: string | number };
}

export type PeekEvents = (sessionKey: string) => QueuedEvent[];

/** Each resolves to nothing when this host lacks the module, or what is used of it. */
export interface PrivateModules {
  sessionManager(): Promise<SessionManager | undefined>;
  appendMirror(): Promise<AppendMirror | undefined>;
  readApprovals(): Promise<ReadApprovals | undefined>;
  peekEvents(): Promise<PeekEvents | undefined>;
}

// @ts-expect-error: untyped
const sessions = lazy(() => import("openclaw/plugin-sdk/agent-sessions").catch(() => ({})));
// @ts-expect-error: untyped
const transcripts = lazy(() => import("openclaw/plugin-sdk/session-transcript-runtime").catch(() => ({})));
// @ts-expect-error: untyped
const approvals = lazy(() => import("openclaw/plugin-sdk/exec-approvals-runtime").catch(() => ({})));
// @ts-expect-error: untyped
const events = lazy(() => import("openclaw/plugin-sdk/system-event-runtime").catch(() => ({})));

export const privateModules: PrivateModules = {
  async sessionManager() {
    const { SessionManager } = await sessions();
    return SessionManager?.openAsync && SessionManager.openModelContextAsync ? SessionManager : undefined;
  },
  appendMirror: async () => (await transcripts()).appendAssistantMirrorMessageByIdentity,
  readApprovals: async () => (await approvals()).readExecApprovalsSnapshot,
  peekEvents: async () => (await events()).peekSystemEventEntries,
};

export async function probePrivateModules(modules = privateModules): Promise<Check[]> {
  const probe = (module: string, found: unknown, loss: string): Check => ({
    name: `host module: ${module}`,
    ...(found
      ? { state: "works", detail: "The host has this private module." }
      : { state: "partial", detail: `This host lacks the private module, so ${loss}.`, fix: "Update Chela." }),
  });
  return [
    probe("agent-sessions", await modules.sessionManager(), "its own summariser compacts a turn that overflows"),
    probe("session-transcript-runtime", await modules.appendMirror(), "web chat is not told of a history step"),
    probe("exec-approvals-runtime", await modules.readApprovals(), "a long run's output is not captured whole"),
    probe("system-event-runtime", await modules.peekEvents(), "a heartbeat with nothing to look at still runs"),
  ];
}
