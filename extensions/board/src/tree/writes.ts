// Hooks only queue their work. It runs a moment later, many changes to one transaction.
import type { App } from "../../../../core/runtime/runtime.ts";
import type { Database } from "../../../../core/lib/sqlite/database.ts";
import type { Scope } from "../../../../core/contract/scope.ts";
import { conversationOf, createConversation, treeKeyOf } from "./conversations.ts";
import { THIS_PROCESS } from "./process.ts";
import { Tree } from "./tree.ts";

const BATCH_MS = 40;

interface Queue {
  waiting: { db: Database; work(): void }[];
  timer?: NodeJS.Timeout;
  /** Keeps batches in order while one waits for another process's lock. */
  written: Promise<void>;
  /** Called after each write, for streams in this process. */
  listeners: Set<() => void>;
}

type Session = Pick<Scope, "sessionKey" | "local">;

const queueOf = (app: App): Queue =>
  app.shared("board.queue", () => ({ waiting: [], written: Promise.resolve(), listeners: new Set() }));

function locate(app: App, { sessionKey, local }: Session): { db: Database; open(): Tree } {
  const treeKey = treeKeyOf(app, sessionKey);
  const db = app.databaseFor({ sessionKey: treeKey });
  const now = app.now();
  const open = (): Tree => {
    const id = conversationOf(db, treeKey)?.id ?? createConversation(db, now, { sessionKey: treeKey });
    // A command-line call ends at once, which is no crash.
    return new Tree(db, id, now, { sessionKey, process: local ? undefined : THIS_PROCESS });
  };
  return { db, open };
}

/** Changes the session's tree soon, stamped with the time of this call. */
export function queueChange(app: App, session: Session, change: (tree: Tree) => void): void {
  const queue = queueOf(app);
  const { db, open } = locate(app, session);
  queue.waiting.push({ db, work: () => change(open()) });
  queue.timer ??= setTimeout(() => flush(app), BATCH_MS).unref();
}

/** Changes it now, after all that is queued. A throw undoes the whole change. */
export async function changeNow<T>(app: App, session: Session, change: (tree: Tree) => T): Promise<T> {
  await flush(app);
  const { db, open } = locate(app, session);
  const result = await db.write(() => change(open()));
  announce(app);
  return result;
}

/** The session's tree with all that is queued, if it has one. */
export async function readTree(app: App, sessionKey: string): Promise<Tree | undefined> {
  await flush(app);
  const treeKey = treeKeyOf(app, sessionKey);
  const db = app.databaseFor({ sessionKey: treeKey });
  const conversation = conversationOf(db, treeKey);
  return conversation && new Tree(db, conversation.id);
}

/** Never rejects. */
export function flush(app: App): Promise<void> {
  const queue = queueOf(app);
  clearTimeout(queue.timer);
  queue.timer = undefined;
  const batch = queue.waiting.splice(0);
  if (batch.length === 0) return queue.written;
  queue.written = queue.written.then(async () => {
    for (const [db, changes] of Map.groupBy(batch, (change) => change.db)) {
      const writeAll = (): void => {
        for (const { work } of changes) app.faults.containSync("board", work);
      };
      await app.faults.contain("board", () => db.write(writeAll));
    }
    announce(app);
  });
  return queue.written;
}

export function announce(app: App): void {
  for (const listener of queueOf(app).listeners) app.faults.containSync("board", listener);
}

/** Returns how to stop listening. */
export function onWrite(app: App, listener: () => void): () => void {
  const { listeners } = queueOf(app);
  listeners.add(listener);
  return () => listeners.delete(listener);
}
