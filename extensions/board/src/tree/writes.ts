// Hooks only queue their work. It runs a moment later, many changes to one transaction.
import type { Database } from "../../../../core/lib/index.ts";
import { type Cx, type Scope, sharedValue } from "../../../../core/sdk.ts";
import { conversationOf, createConversation, treeKeyOf } from "./conversations.ts";
import { THIS_PROCESS } from "./process.ts";
import { Tree } from "./tree.ts";

const BATCH_MS = 40;

export interface PreparedChange {
  db: Database;
  work(): void;
}

interface Queue {
  waiting: PreparedChange[];
  timer?: NodeJS.Timeout;
  /** Keeps batches in order while one waits for another process's lock. */
  written: Promise<void>;
  /** Called after each write, for streams in this process. */
  listeners: Set<() => void>;
}

type Session = Pick<Scope, "sessionKey" | "local">;

const changeQueue = sharedValue<Queue>("board.queue", () => ({
  waiting: [],
  written: Promise.resolve(),
  listeners: new Set(),
}));

function locate(cx: Cx<"db" | "host" | "sessions">, { sessionKey, local }: Session): { db: Database; open(): Tree } {
  const treeKey = treeKeyOf(cx, sessionKey);
  const db = cx.db.for({ sessionKey: treeKey });
  const now = cx.now();
  const open = (): Tree => {
    const id = conversationOf(db, treeKey)?.id ?? createConversation(db, now, { sessionKey: treeKey });
    // A command-line call ends at once, which is no crash.
    return new Tree(db, id, now, { sessionKey, process: local ? undefined : THIS_PROCESS });
  };
  return { db, open };
}

/** A change to the session's tree, stamped with the time of this call. */
export function prepareChange(
  cx: Cx<"db" | "host" | "sessions">,
  session: Session,
  change: (tree: Tree) => void,
): PreparedChange {
  const { db, open } = locate(cx, session);
  return { db, work: () => change(open()) };
}

export function enqueue(cx: Cx, change: PreparedChange): void {
  const queue = cx.state(changeQueue);
  queue.waiting.push(change);
  queue.timer ??= setTimeout(() => flush(cx), BATCH_MS).unref();
}

/** Changes the session's tree soon. */
export function queueChange(cx: Cx<"db" | "host" | "sessions">, session: Session, change: (tree: Tree) => void): void {
  enqueue(cx, prepareChange(cx, session, change));
}

/** Changes it now, after all that is queued. A throw undoes the whole change. */
export async function changeNow<T>(
  cx: Cx<"db" | "host" | "sessions">,
  session: Session,
  change: (tree: Tree) => T,
): Promise<T> {
  await flush(cx);
  const { db, open } = locate(cx, session);
  const result = await db.write(() => change(open()));
  announce(cx);
  return result;
}

/** The session's tree with all that is queued, if it has one. */
export async function readTree(cx: Cx<"db" | "host" | "sessions">, sessionKey: string): Promise<Tree | undefined> {
  await flush(cx);
  return writtenTree(cx, sessionKey);
}

/** The same without waiting for what is queued. */
export function writtenTree(cx: Cx<"db" | "host" | "sessions">, sessionKey: string): Tree | undefined {
  const treeKey = treeKeyOf(cx, sessionKey);
  const db = cx.db.for({ sessionKey: treeKey });
  const conversation = conversationOf(db, treeKey);
  return conversation && new Tree(db, conversation.id);
}

/** Never rejects. */
export function flush(cx: Cx): Promise<void> {
  const queue = cx.state(changeQueue);
  clearTimeout(queue.timer);
  queue.timer = undefined;
  const batch = queue.waiting.splice(0);
  if (batch.length === 0) return queue.written;
  queue.written = queue.written.then(async () => {
    for (const [db, changes] of Map.groupBy(batch, (change) => change.db)) {
      const writeAll = (): void => {
        for (const { work } of changes) cx.faults.containSync(work);
      };
      await cx.faults.contain(() => db.write(writeAll));
    }
    announce(cx);
  });
  return queue.written;
}

export function announce(cx: Cx): void {
  for (const listener of cx.state(changeQueue).listeners) cx.faults.containSync(listener);
}

/** Returns how to stop listening. */
export function onWrite(cx: Cx, listener: () => void): () => void {
  const { listeners } = cx.state(changeQueue);
  listeners.add(listener);
  return () => listeners.delete(listener);
}
