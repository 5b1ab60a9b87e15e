import { DAY_MS } from "../../../../core/lib/index.ts";
import type { Shelves } from "../storage/store.ts";
import { EXPIRY, ownedBy, readShelf, type Table, type Transaction, transact } from "../storage/transaction.ts";
import type { Chain } from "../tasks/records.ts";
import type { Team } from "../team.ts";

export type SessionState = "pending" | "running" | "idle" | "stale" | "completed" | "failed" | "stopped";

/** Starts the name of each subagent that runs tasks. */
export const WORKER_PREFIX = "team-";

const ENDS = ["completed", "failed", "stopped"] as const;

export const TRANSITIONS: Record<SessionState, readonly SessionState[]> = {
  pending: ["running", "failed", "stopped"],
  running: ["idle", "stale", ...ENDS],
  idle: ["running", "stale", ...ENDS],
  stale: ["running", "idle", ...ENDS],
  completed: ["stopped"],
  failed: ["stopped"],
  stopped: [],
};

export interface Session {
  key: string;
  agentId: string;
  rootKey: string;
  gateway: string;
  state: SessionState;
  seenAt: number;
  expiresAt: number;
  /** Set on the sessions that run tasks: whose tasks it may run. */
  owner?: string;
  taskId?: string;
  /** The task that is lined up behind the running one. */
  backlog?: string;
  /** The chain of the message that last woke it. */
  woken?: { chain: Chain; at: number };
}

export const sessionShelves = {
  all: "sessions",
  liveAt: (gateway: string): string => `sessions:live:${gateway}`,
  pool: (gateway: string, agentId: string): string => `pool:${gateway}:${agentId}`,
};

export function isOver({ state }: Session): boolean {
  return ENDS.some((ending) => ending === state);
}

export const sessions: Table<Session> = {
  name: "session",
  shelves(session) {
    const { gateway, agentId, state, seenAt } = session;
    const shelves: Shelves = { [ownedBy(session.rootKey)]: 0, [EXPIRY]: session.expiresAt };
    if (!isOver(session)) shelves[sessionShelves.all] = seenAt;
    if (state === "running" || state === "idle") shelves[sessionShelves.liveAt(gateway)] = seenAt;
    if (session.owner !== undefined && !isOver(session)) shelves[sessionShelves.pool(gateway, agentId)] = seenAt;
    return shelves;
  },
};

/** Moves a session, or with its own state only notes a sign of life. Throws for a move that the table lacks. */
export function moveSession(tx: Transaction, session: Session, state: SessionState): void {
  const from = session.state;
  if (from !== state && !TRANSITIONS[from].includes(state)) throw new Error(`a ${from} session cannot become ${state}`);
  if (from !== state)
    tx.events.push({ kind: "session", subject: session.key, action: state, sessionKey: session.key, data: { from } });
  if (state !== "stale") session.seenAt = tx.now;
  session.state = state;
  session.expiresAt = tx.now + tx.team.settings().keepDays * DAY_MS;
}

export async function openSession(
  tx: Transaction,
  facts: Pick<Session, "key" | "agentId" | "rootKey" | "owner">,
): Promise<Session> {
  const known = await tx.get(sessions, facts.key);
  if (known) return known;
  const session: Session = { ...facts, gateway: tx.team.gateway, state: "pending", seenAt: tx.now, expiresAt: 0 };
  moveSession(tx, session, "pending");
  return tx.set(sessions, facts.key, session);
}

export async function leaveSession(tx: Transaction, key: string, state: SessionState): Promise<void> {
  const session = await tx.get(sessions, key);
  if (!session || isOver(session)) return;
  Object.assign(session, { taskId: undefined, backlog: undefined });
  moveSession(tx, session, state);
}

/** Marks silent sessions as stale. After a restart, no conversation is still running either. */
export async function sweepSessions(team: Team, restarted: boolean): Promise<void> {
  const upTo = team.now() - team.settings().staleSeconds * 1000;
  for (const { key, seenAt, state } of await readShelf<Session>(
    team,
    sessionShelves.liveAt(team.gateway),
    restarted ? {} : { upTo },
  )) {
    if (seenAt > upTo && state !== "running") continue;
    await transact(team, async (tx) => {
      const session = await tx.get(sessions, key);
      if (session?.seenAt === seenAt && !isOver(session)) moveSession(tx, session, seenAt > upTo ? "idle" : "stale");
    });
  }
}
