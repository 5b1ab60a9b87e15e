import { clip, DAY_MS } from "../../../../core/lib/index.ts";
import { sessions } from "../agents/sessions.ts";
import { EXPIRY, ownedBy, readShelf, type Table, type Transaction, transact } from "../storage/transaction.ts";
import type { Caller } from "../tasks/records.ts";
import type { Team } from "../team.ts";
import type { Envelope } from "./envelope.ts";
import { notify } from "./outbox.ts";

export const MESSAGE_TYPES = ["TaskHandoff", "Query", "Response", "Completed", "Conflict"] as const;
const PAGE = 20;
const LEVEL_MS = 1e13;

/** Each agent has an inbox in each conversation, so that no message reaches a stranger's chat. */
export interface Message {
  type: (typeof MESSAGE_TYPES)[number];
  from: string;
  to: string;
  rootKey: string;
  text: string;
  priority: number;
  chainId: string;
  envelope: Envelope;
  read: boolean;
  expiresAt: number;
}

export type Draft = Pick<Message, "type" | "to" | "text" | "priority" | "envelope">;

const unreadIn = (rootKey: string, agentId: string): string => `inbox:${agentId}:${rootKey}`;

const messages: Table<Message> = {
  name: "message",
  shelves: ({ rootKey, to, priority, envelope, read, expiresAt }) => ({
    [ownedBy(rootKey)]: 0,
    [EXPIRY]: expiresAt,
    ...(!read && { [unreadIn(rootKey, to)]: priority * LEVEL_MS + envelope.timestamp }),
  }),
};

export function describeMessage({ type, from, text, envelope: { payload } }: Message): string {
  const context = JSON.stringify(payload.context);
  return `${type} from ${from}: ${text}${context === "{}" ? "" : `\nContext: ${context}`}`;
}

/** Stores a message. One that a task carries is read already; `wakes` also tells the sender's own conversation. */
export async function post(
  tx: Transaction,
  from: Caller,
  draft: Draft,
  { taskId = "", wakes = false } = {},
): Promise<void> {
  const { rootKey, chain, sessionKey, wakeKey } = from;
  const expiresAt = tx.now + tx.team.settings().keepDays * DAY_MS;
  const message = { ...draft, from: from.agentId, rootKey, chainId: chain.id, read: taskId !== "", expiresAt };
  const { requestId } = draft.envelope;
  await tx.set(messages, requestId, message);
  const data = { requestId, from: from.agentId, to: draft.to, chain: chain.id, hops: chain.path.length };
  tx.events.push({
    kind: "message",
    subject: taskId || (from.taskId ?? requestId),
    action: draft.type,
    sessionKey,
    data,
  });
  if (!wakes || wakeKey === undefined) return;
  await notify(tx, from.gateway, wakeKey, clip(describeMessage(message), 4000), from.waiter);
  const woken = await tx.get(sessions, wakeKey);
  if (woken) woken.woken = { chain, at: tx.now };
}

export function peekInbox(team: Team, rootKey: string, agentId: string): Promise<Message[]> {
  return readShelf<Message>(team, unreadIn(rootKey, agentId), { limit: PAGE });
}

export function markRead(team: Team, seen: readonly Message[]): Promise<void> {
  return transact(team, async (tx) => {
    for (const { envelope } of seen) {
      const message = await tx.get(messages, envelope.requestId);
      if (message) message.read = true;
    }
  });
}
