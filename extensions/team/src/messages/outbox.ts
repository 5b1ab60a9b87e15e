import { DAY_MS, hashOf } from "../../../../core/lib/index.ts";
import type { Waiter } from "../../../../core/sdk.ts";
import type { Shelves } from "../storage/store.ts";
import { EXPIRY, ownedBy, readShelf, type Table, type Transaction, transact } from "../storage/transaction.ts";
import type { Team } from "../team.ts";

const BATCH_CHARS = 24_000;
/** The host keeps 20 events for a session, so the next batch waits until the last was read, or this long. */
const PATIENCE_MS = 600_000;

/** What a conversation has yet to hear. The host queues a wake-up in memory only, so it stays here until a turn starts. */
interface Outbox {
  sessionKey: string;
  gateway: string;
  /** Chats that share a session each have a box of their own. */
  waiter?: Waiter;
  pending: string[];
  sent: string[];
  dueAt: number;
  expiresAt: number;
}

export const dueAt = (gateway: string): string => `outbox:due:${gateway}`;
const unreadAt = (gateway: string): string => `outbox:unread:${gateway}`;

const idOf = (gateway: string, sessionKey: string, waiter?: Waiter): string =>
  `${gateway}:${sessionKey}${waiter ? `:${hashOf(JSON.stringify(waiter))}` : ""}`;

const outboxes: Table<Outbox> = {
  name: "outbox",
  shelves(box) {
    const shelves: Shelves = { [ownedBy(box.sessionKey)]: 0, [EXPIRY]: box.expiresAt };
    if (box.pending.length > 0) shelves[dueAt(box.gateway)] = box.dueAt;
    if (box.sent.length > 0) shelves[unreadAt(box.gateway)] = 0;
    return shelves;
  },
};

export async function notify(
  tx: Transaction,
  gateway: string,
  sessionKey: string | undefined,
  text: string,
  waiter?: Waiter,
): Promise<void> {
  if (sessionKey === undefined) return;
  const id = idOf(gateway, sessionKey, waiter);
  const box = (await tx.get(outboxes, id)) ?? { sessionKey, gateway, waiter, pending: [], sent: [], dueAt: 0 };
  const expiresAt = tx.now + tx.team.settings().keepDays * DAY_MS;
  await tx.set(outboxes, id, { ...box, pending: [...box.pending, text], expiresAt });
}

export async function deliver(
  team: Team,
  wake: (sessionKey: string, notices: string[], waiter?: Waiter) => void,
): Promise<void> {
  for (const { sessionKey, waiter } of await readShelf<Outbox>(team, dueAt(team.gateway), { upTo: team.now() })) {
    const batch = await transact(team, async (tx) => {
      const box = await tx.get(outboxes, idOf(team.gateway, sessionKey, waiter));
      if (!box) return [];
      let chars = 0;
      const overflow = box.pending.findIndex((text, i) => {
        chars += text.length;
        return i > 0 && chars > BATCH_CHARS;
      });
      const taken = box.pending.splice(0, overflow < 0 ? Infinity : overflow);
      box.sent.push(...taken);
      box.dueAt = tx.now + PATIENCE_MS;
      tx.events.push({
        kind: "notice",
        subject: sessionKey,
        action: "sent",
        sessionKey,
        data: { count: taken.length },
      });
      return taken;
    });
    if (batch.length > 0) wake(sessionKey, batch, waiter);
  }
}

/** A turn has started in the conversation, and has what was sent. Returns whether more is waiting. */
export async function acknowledge(tx: Transaction, sessionKey: string, waiter?: Waiter): Promise<boolean> {
  const id = idOf(tx.team.gateway, sessionKey, waiter);
  const box = await tx.get(outboxes, id);
  return Boolean(await tx.set(outboxes, id, box?.pending.length ? { ...box, sent: [], dueAt: 0 } : undefined));
}

/** After a restart: what no turn had read was lost with the host's memory. */
export async function resend(team: Team): Promise<void> {
  for (const { sessionKey, waiter } of await readShelf<Outbox>(team, unreadAt(team.gateway)))
    await transact(team, async (tx) => {
      const box = await tx.get(outboxes, idOf(team.gateway, sessionKey, waiter));
      if (box) Object.assign(box, { pending: [...box.sent, ...box.pending], sent: [], dueAt: 0 });
    });
}
