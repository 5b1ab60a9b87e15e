import type { Selection } from "../contract/records.ts";
import type { Scope } from "../contract/scope.ts";
import { whereOf } from "../lib/sqlite/where.ts";
import { redactValue } from "../lib/text/redact.ts";
import type { Data } from "./data.ts";
import type { Faults } from "./faults.ts";

export interface JournalEvent {
  /** The extension's id, a dot, and the event. */
  kind: string;
  /** What it is about, for look-up: a tool's name or a task's id. Never content. */
  subject?: string;
  /** The outcome in one word, as in `allow`. Never content. */
  action?: string;
  /** Secrets are redacted. From an incognito session only numbers and booleans are kept. */
  data?: Record<string, unknown>;
}

export interface JournalEntry extends JournalEvent {
  id: number;
  at: number;
  agentId?: string;
  sessionKey?: string;
  runId?: string;
  data: Record<string, unknown>;
}

export interface JournalFilter extends Selection {
  kind?: string;
  subject?: string;
  action?: string;
  afterId?: number;
  /** The newest this many; with `afterId`, the next this many. */
  limit?: number;
}

const CONDITIONS = {
  prefix: "instr(kind, @prefix) = 1",
  kind: "kind = @kind",
  subject: "subject = @subject",
  action: "action = @action",
  agentId: "agent_id = @agentId",
  sessionKey: "session_key = @sessionKey",
  since: "at >= @since",
  until: "at < @until",
  afterId: "id > @afterId",
};

interface Needs {
  db: Data;
  faults: Faults;
  now(): number;
}

/** The audit and event log. It outlives the sessions that it speaks of. */
export class Journal {
  readonly #needs: Needs;
  readonly #owner?: string;

  constructor(needs: Needs, owner?: string) {
    this.#needs = needs;
    this.#owner = owner;
  }

  /** The journal as one extension sees it: only the kinds that start with its id. */
  of(owner: string): Journal {
    return new Journal(this.#needs, owner);
  }

  /** Never throws and never waits. */
  record(scope: Scope | undefined, { kind, subject, action, data = {} }: JournalEvent): void {
    const { db, faults } = this.#needs;
    const at = this.#needs.now();
    const insert = (): unknown => {
      const kept = scope?.incognito ? withoutContent(data) : redactValue(data);
      const row = [at, kind, scope?.agentId, scope?.sessionKey, scope?.runId, subject, action, JSON.stringify(kept)];
      return db.run("INSERT INTO core_journal VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", ...row);
    };
    faults.writeSoon(db, insert);
  }

  /** Oldest first. */
  read(filter: JournalFilter = {}): JournalEntry[] {
    const { where, values } = whereOf(CONDITIONS, { ...filter, prefix: this.#owner && `${this.#owner}.` });
    const forward = filter.afterId !== undefined;
    const rows = this.#needs.db.all<Record<string, unknown>>(
      `SELECT id, at, kind, agent_id AS agentId, session_key AS sessionKey, run_id AS runId, subject, action, data
       FROM core_journal WHERE ${where} ORDER BY id ${forward ? "" : "DESC"} LIMIT @limit`,
      { ...values, limit: filter.limit ?? -1 },
    );
    return (forward ? rows : rows.reverse()).map((row) => {
      const present = Object.entries(row).filter(([, value]) => value !== null);
      return { ...Object.fromEntries(present), data: JSON.parse(row.data as string) } as JournalEntry;
    });
  }

  /** The messages of the owner's newest faults, in any process. */
  faults(since: number, limit: number): string[] {
    const entries = new Journal(this.#needs).read({ kind: "core.fault", subject: this.#owner, since, limit });
    return entries.map(({ data }) => String(data.message));
  }

  async pruneBefore(time: number): Promise<void> {
    const { db } = this.#needs;
    await db.write(() => db.run("DELETE FROM core_journal WHERE at < ?", time));
  }
}

function withoutContent(data: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(data).filter(([, value]) => ["number", "boolean"].includes(typeof value)));
}
