import type { ModelCall, ReadReplaced } from "../contract/records.ts";
import type { Origin, Scope } from "../contract/scope.ts";
import { type State, sharedMap } from "../contract/state.ts";
import { whereOf } from "../lib/sqlite/where.ts";
import type { Data } from "./data.ts";
import type { Faults } from "./faults.ts";
import type { RedisLink } from "./redis/link.ts";

export interface UsageFilter {
  agentId?: string;
  sessionKey?: string;
  sessionId?: string;
  /** A conversation together with its subagents. */
  rootKey?: string;
  /** A JSON list of session keys, together with the subagents below them. */
  under?: string;
  /** An agent together with the subagents that its conversations started. */
  rootAgentId?: string;
  /** Heartbeats, cron jobs with their subagents, or all the rest. */
  lane?: "heartbeat" | "cron" | "foreground";
  runId?: string;
  origin?: Origin;
  since?: number;
  until?: number;
}

export interface UsageTotals {
  calls: number;
  tokens: number;
  costUsd: number;
  /** Calls to models without a price, which `costUsd` leaves out. */
  unpricedCalls: number;
}

/** A change that Chela made to what a model reads. A cost has more tokens after than before. */
export interface Saving {
  /** `observed` is what observe-only mode would have saved, and never counts. */
  cause: "compression" | "history" | "heartbeat" | "retrieval" | "prompt" | "cache-rewrite" | "observed";
  tool?: string;
  /** The kind of content, as the detector names it. */
  kind?: string;
  tokensBefore: number;
  tokensAfter: number;
}

type Row = { at: number; agentId: string; sessionKey: string; sessionId: string; tokens: number };
export type CallRow = Row & {
  origin: Origin;
  runId: string | null;
  jobId: string | null;
  costUsd: number | null;
  inputPriceUsd: number | null;
  model: string;
  promptTokens: number;
  /** Its `CacheTerms`, where they were recorded. */
  readShare: number | null;
  writeShare: number | null;
  cacheMs: number | null;
  windowTokens: number | null;
};
/** `tokens` is negative for a cost. */
export type SavingRow = Row & { cause: Saving["cause"]; tool: string | null; kind: string | null };

/** A call's lane, in SQL. */
export const LANE = `CASE WHEN origin = 'cron' OR substr(root_key, 6 + instr(substr(root_key, 7), ':'), 6) = ':cron:' THEN 'cron'
    WHEN origin = 'heartbeat' THEN 'heartbeat' ELSE 'foreground' END`;
const TOTALS = `count(*) AS calls, total(input + output + cache_read + cache_write) AS tokens, total(cost_usd) AS costUsd,
    count(*) - count(cost_usd) AS unpricedCalls`;
const CONDITIONS = {
  agentId: "agent_id = @agentId",
  sessionKey: "session_key = @sessionKey",
  sessionId: "session_id = @sessionId",
  origin: "origin = @origin",
  since: "at >= @since",
  until: "at < @until",
};
const CALL_CONDITIONS = {
  ...CONDITIONS,
  rootKey: "root_key = @rootKey",
  under: `session_key IN (WITH RECURSIVE tree (key) AS (SELECT value FROM json_each(@under)
    UNION SELECT s.key FROM core_sessions s JOIN tree ON s.parent_key = tree.key) SELECT key FROM tree)`,
  runId: "run_id = @runId",
  rootAgentId: "(agent_id = @rootAgentId OR instr(root_key, 'agent:' || @rootAgentId || ':') = 1)",
  lane: `@lane = ${LANE}`,
};

const CALL_COLUMNS = `at agent_id session_key session_id root_key run_id origin job_id model input output cache_read
  cache_write cost_usd input_price_usd read_share write_share cache_ms window_tokens`.split(/\s+/);
/** Every call, in SQL: those in the table, and those that `Usage.waiting` gives as `@waiting`. */
export const CALLS = `(SELECT ${CALL_COLUMNS.join(", ")} FROM core_usage UNION ALL
  SELECT ${CALL_COLUMNS.map((_, i) => `value ->> ${i}`).join(", ")} FROM json_each(@waiting))`;
const waitingCalls = sharedMap<unknown[]>("core.waitingCalls", 10_000);

interface Needs {
  db: Data;
  faults: Faults;
  now(): number;
  state: State;
  redis(): RedisLink | undefined;
}

/** The only meter of model calls, and of what Chela saved or added. It holds counts, never content. */
export class Usage {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  record(scope: Scope, call: ModelCall): void {
    const { agentId, sessionKey, transcriptId: sessionId, rootKey, runId, origin, jobId } = scope;
    const counts = [call.model, call.input, call.output, call.cacheRead, call.cacheWrite, call.costUsd];
    const row = [
      this.#needs.now(),
      agentId,
      sessionKey,
      sessionId,
      rootKey,
      runId,
      origin,
      jobId,
      ...counts,
      call.inputPriceUsd,
      ...[call.cache?.read, call.cache?.write, call.cache?.lifetimeMs, call.windowTokens],
    ];
    const { db, faults } = this.#needs;
    const [waiting, id] = [this.#needs.state(waitingCalls), crypto.randomUUID()];
    const wait = (): unknown => waiting.set(id, row);
    wait();
    db.writeSoon(
      () => {
        db.run(`INSERT INTO core_usage VALUES (NULL${", ?".repeat(row.length)})`, ...row);
        waiting.delete(id);
      },
      (error) => {
        // A full disk fails only at the commit.
        wait();
        faults.report(error);
      },
    );
  }

  /** The calls that the database has not taken yet, as JSON. They were paid for all the same. */
  get waiting(): string {
    return JSON.stringify([...this.#needs.state(waitingCalls).values()]);
  }

  totals(filter: UsageFilter = {}): UsageTotals {
    const { where, values } = whereOf(CALL_CONDITIONS, filter);
    return this.#needs.db.get<UsageTotals>(`SELECT ${TOTALS} FROM ${CALLS} WHERE ${where}`, {
      ...values,
      waiting: this.waiting,
    }) as UsageTotals;
  }

  /** The same by conversation, with its subagents. */
  byConversation(since: number): (UsageTotals & { rootKey: string })[] {
    return this.#needs.db.all(
      `SELECT root_key AS rootKey, ${TOTALS} FROM core_usage WHERE at >= ? GROUP BY root_key`,
      since,
    );
  }

  /** The same by lane. */
  byLane(since: number, until: number): (UsageTotals & { lane: NonNullable<UsageFilter["lane"]> })[] {
    return this.#needs.db.all(
      `SELECT ${LANE} AS lane, ${TOTALS} FROM core_usage WHERE at >= ? AND at < ? GROUP BY lane`,
      since,
      until,
    );
  }

  /** What the other gateways on `redis.url` have spent, as last heard. `since` is the start of a day. */
  elsewhere({ lane, since }: { lane?: UsageFilter["lane"]; since: number }): UsageTotals {
    if (!this.#needs.redis()) return { calls: 0, tokens: 0, costUsd: 0, unpricedCalls: 0 };
    return this.#needs.db.get<UsageTotals>(
      `SELECT total(calls) AS calls, total(tokens) AS tokens, total(cost_usd) AS costUsd,
         total(unpriced_calls) AS unpricedCalls FROM core_usage_elsewhere WHERE at >= ? AND lane = coalesce(?, lane)`,
      since,
      lane,
    ) as UsageTotals;
  }

  recordSaving(scope: Scope, { cause, tool, kind, tokensBefore, tokensAfter }: Saving): void {
    const { agentId, sessionKey, transcriptId: sessionId, origin } = scope;
    const { db, faults } = this.#needs;
    const row = [
      this.#needs.now(),
      agentId,
      sessionKey,
      sessionId,
      origin,
      cause,
      tool,
      kind,
      tokensBefore,
      tokensAfter,
    ];
    faults.writeSoon(db, () => db.run(`INSERT INTO core_savings VALUES (NULL${", ?".repeat(row.length)})`, ...row));
  }

  /** Tokens saved by cause; a cost is negative. */
  savings(
    filter: Omit<UsageFilter, "rootKey" | "under" | "rootAgentId" | "lane" | "runId"> = {},
  ): Partial<Record<Saving["cause"], number>> {
    const { where, values } = whereOf(CONDITIONS, filter);
    const rows = this.#needs.db.all<{ cause: string; tokens: number }>(
      `SELECT cause, total(tokens_before - tokens_after) AS tokens FROM core_savings WHERE ${where} GROUP BY cause`,
      values,
    );
    return Object.fromEntries(rows.map(({ cause, tokens }) => [cause, tokens]));
  }

  /** Every call and every saving, in the order in which they happened. */
  rows(filter: Pick<UsageFilter, keyof typeof CONDITIONS>): { calls: CallRow[]; savings: SavingRow[] } {
    const { where, values } = whereOf(CONDITIONS, filter);
    const select = <Each>(table: string, columns: string): Each[] =>
      this.#needs.db.all(
        `SELECT at, agent_id AS agentId, session_key AS sessionKey, session_id AS sessionId, ${columns}
         FROM ${table} WHERE ${where} ORDER BY id`,
        values,
      );
    return {
      calls: select(
        "core_usage",
        `origin, run_id AS runId, job_id AS jobId, model, cost_usd AS costUsd,
         input + output + cache_read + cache_write AS tokens,
         input + cache_read + cache_write AS promptTokens, input_price_usd AS inputPriceUsd, read_share AS readShare,
         write_share AS writeShare, cache_ms AS cacheMs, window_tokens AS windowTokens`,
      ),
      savings: select("core_savings", "cause, tool, kind, tokens_before - tokens_after AS tokens"),
    };
  }

  /** A restore does not give back what was spent since the backup. Call it inside `write`. */
  keepSpending(replaced: ReadReplaced): void {
    const { db } = this.#needs;
    const columns = CALL_COLUMNS.join(", ");
    const known = "SELECT 1 FROM core_usage WHERE session_key = @session_key AND at = @at AND input = @input";
    const missing = replaced(`SELECT ${columns} FROM core_usage ORDER BY id`).filter((row) => !db.get(known, row));
    for (const row of missing) db.run(`INSERT INTO core_usage (${columns}) VALUES (@${CALL_COLUMNS.join(", @")})`, row);
    for (const row of replaced("SELECT * FROM core_usage_elsewhere"))
      db.run(
        "REPLACE INTO core_usage_elsewhere VALUES (@at, @lane, @gateway, @calls, @tokens, @cost_usd, @unpriced_calls)",
        row,
      );
  }

  async pruneBefore(time: number): Promise<void> {
    const { db } = this.#needs;
    await db.write(() => {
      db.run("DELETE FROM core_usage WHERE at < ?", time);
      db.run("DELETE FROM core_savings WHERE at < ?", time);
    });
  }
}
