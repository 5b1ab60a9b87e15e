import { setImmediate as pause } from "node:timers/promises";
import { type Database, type Erasure, inTranscript, type Migration } from "../../../../core/lib/index.ts";
import { type Cx, sharedMap } from "../../../../core/sdk.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { type Entry, leadOf, slim } from "./entries.ts";
import { scrubSession } from "./erase.ts";
import { newSession, type Session } from "./session.ts";

const SESSIONS_IN_MEMORY = 64;
/** By then the request has left, and the gateway is waiting for the model. */
const SAVE_DELAY_MS = 1000;
/** The ledger is large and changes only at a step, so it has a row of its own among the entries. */
const LEDGER_KEY = "#ledger";

export const migrations: Migration[] = [
  `
  CREATE TABLE context_sessions (
    session_key TEXT PRIMARY KEY, session_id TEXT NOT NULL, at INTEGER NOT NULL, state TEXT NOT NULL
  );
  CREATE TABLE context_entries (
    session_key TEXT NOT NULL REFERENCES context_sessions ON DELETE CASCADE, key TEXT NOT NULL, entry TEXT NOT NULL,
    PRIMARY KEY (session_key, key)
  );
  `,
];

interface Held {
  session: Session;
  /** The entries, and the ledger, that are on disk as they are. Neither is ever changed in place. */
  stored: Set<Entry | Ledger>;
  dueSave?: NodeJS.Timeout;
}

const held = sharedMap<Held>("context.sessions", SESSIONS_IN_MEMORY);

/** The turn that asked for a purge names what it forgets, and reaches the engine only afterwards. */
const purges = sharedMap<{ erasure: Erasure; at: number }>("context.purges", SESSIONS_IN_MEMORY);

/** A conversation's session, if a turn of this process has used it lately. Never touches the disk. */
export function activeSession(cx: Cx, sessionKey: string): Session | undefined {
  return cx.state(held).peek(sessionKey)?.session;
}

/** The conversation's latest transcript. Reading it does not keep it in memory. */
export function findSession(cx: Cx<"db">, sessionKey: string): Session | undefined {
  return activeSession(cx, sessionKey) ?? readSession(cx.db.for({ sessionKey }), sessionKey);
}

function readSession(db: Database, sessionKey: string): Session | undefined {
  const row = db.get<{ state: string }>("SELECT state FROM context_sessions WHERE session_key = ?", sessionKey);
  if (!row) return undefined;
  const sql = "SELECT key, entry FROM context_entries WHERE session_key = ?";
  const rows = new Map(db.all<{ key: string; entry: string }>(sql, sessionKey).map(({ key, entry }) => [key, entry]));
  const state = JSON.parse(row.state);
  const read = (key: string): unknown => JSON.parse(rows.get(key) as string);
  return { ...state, ledger: state.ledger ?? read(LEDGER_KEY), entries: state.entries.map(read) };
}

/** A conversation keeps one transcript: a new id starts afresh. */
export function openSession(cx: Cx<"db">, sessionKey: string, sessionId: string): Session {
  let found = cx.state(held).peek(sessionKey);
  if (found?.session.sessionId !== sessionId) {
    const stored = found ? undefined : findSession(cx, sessionKey);
    const session = stored?.sessionId === sessionId ? stored : newSession(sessionKey, sessionId);
    found = { session, stored: new Set(session.entries) };
  }
  cx.state(held).set(sessionKey, found);
  return found.session;
}

/**
 * For changes that a request is waiting on. A crash before the save loses nothing: the messages are in the host's
 * transcript, and a step is taken again. A purge does not wait, as it changes what is sent.
 */
export async function saveSoon(cx: Cx<"db">, session: Session): Promise<void> {
  const found = cx.state(held).peek(session.sessionKey);
  if (found?.session !== session || cx.state(purges).has(session.sessionKey)) return saveSession(cx, session);
  found.dueSave ??= setTimeout(() => {
    // A conversation that was deleted meanwhile must not come back.
    if (activeSession(cx, session.sessionKey) === session) cx.faults.background(saveSession(cx, session));
  }, SAVE_DELAY_MS).unref();
}

export async function saveSession(cx: Cx<"db">, session: Session, db = cx.db.for(session)): Promise<void> {
  const { sessionKey, sessionId } = session;
  const purge = cx.state(purges).get(sessionKey);
  if (purge) {
    scrubSession(session, purge.erasure, purge.at);
    if (session.entries.some((entry) => Number(leadOf(entry).timestamp) > purge.at))
      cx.state(purges).delete(sessionKey);
  }
  const found = cx.state(held).peek(sessionKey);
  if (found?.session === session) {
    clearTimeout(found.dueSave);
    found.dueSave = undefined;
  }
  const written = await db.write(() => {
    const stored = found?.session === session ? found.stored : new Set();
    const keys = session.entries.map((entry) => entry.key);
    db.run(
      `INSERT INTO context_sessions VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET session_id = excluded.session_id, at = excluded.at, state = excluded.state`,
      ...[sessionKey, sessionId, cx.now(), JSON.stringify({ ...session, entries: keys, ledger: undefined })],
    );
    const stale = "DELETE FROM context_entries WHERE session_key = ? AND key NOT IN (SELECT value FROM json_each(?))";
    db.run(stale, sessionKey, JSON.stringify([...keys, LEDGER_KEY]));
    // A restore may have taken rows away since they were written.
    const rows = db.all<{ key: string }>("SELECT key FROM context_entries WHERE session_key = ?", sessionKey);
    const present = new Set(rows.map(({ key }) => key));
    const put = (key: string, value: unknown): unknown =>
      db.run("INSERT OR REPLACE INTO context_entries VALUES (?, ?, ?)", sessionKey, key, JSON.stringify(value));
    for (const entry of session.entries) if (!stored.has(entry) || !present.has(entry.key)) put(entry.key, slim(entry));
    if (!stored.has(session.ledger) || !present.has(LEDGER_KEY)) put(LEDGER_KEY, session.ledger);
    return new Set([...session.entries, session.ledger]);
  });
  // Only now, since a full disk fails at the commit.
  if (found?.session === session) found.stored = written;
}

/** Newest first. */
export function storedSessionKeys(cx: Cx<"db">): string[] {
  const sql = "SELECT session_key AS key FROM context_sessions ORDER BY at DESC";
  return cx.db.all<{ key: string }>(sql).map(({ key }) => key);
}

export async function forgetSession(cx: Cx<"db">, sessionKey: string): Promise<void> {
  const db = cx.db.for({ sessionKey });
  cx.state(held).delete(sessionKey);
  await db.write(() => db.run("DELETE FROM context_sessions WHERE session_key = ?", sessionKey));
}

export async function eraseFromSessions(cx: Cx<"db">, erasure: Erasure): Promise<string[]> {
  const { db } = erasure;
  const active = [...cx.state(held).rkeys()].filter((sessionKey) => cx.db.for({ sessionKey }) === db);
  const stored = db.all<{ key: string }>("SELECT session_key AS key FROM context_sessions").map(({ key }) => key);
  const places: string[] = [];
  for (const key of [...new Set([...active, ...stored])].filter(erasure.reaches)) {
    const live = active.includes(key) ? activeSession(cx, key) : undefined;
    if (live) cx.state(purges).set(key, { erasure, at: cx.now() });
    const session = live ?? readSession(db, key);
    if (session && scrubSession(session, erasure)) {
      await saveSession(cx, session, db);
      places.push(inTranscript(key));
    }
    await pause();
  }
  return places;
}

/** A session that wakes after this is rebuilt from the host's transcript. */
export async function forgetIdleSessions(cx: Cx<"db">, idleSince: number): Promise<void> {
  const sql = "SELECT session_key AS key FROM context_sessions WHERE at < ?";
  for (const { key } of cx.db.all<{ key: string }>(sql, idleSince)) await forgetSession(cx, key);
}
