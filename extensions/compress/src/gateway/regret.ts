import { asString, DAY_MS, type Migration, RETRIEVE_TOOL } from "../../../../core/lib/index.ts";
import { type Cx, type Scope, sharedMap, type ToolCall } from "../../../../core/sdk.ts";

/** Each cut weighs the earlier ones down, so that an agent's last twenty or so decide. */
const DECAY = 0.95;
const LEAST_REGRETS = 2.5;
const LEAST_SHARE = 0.3;
const MOST_EXTRA_BIAS = 4;
const FORGET_MS = 30 * DAY_MS;

export const regretMigration: Migration = `CREATE TABLE compress_regret (
  agent_id TEXT NOT NULL, kind TEXT NOT NULL, cuts REAL NOT NULL, regrets REAL NOT NULL, at INTEGER NOT NULL,
  PRIMARY KEY (agent_id, kind)
) STRICT`;

interface Cut {
  hash: string;
  kind: string;
  command?: string;
  isRegretted?: boolean;
}

const cutsByHash = sharedMap<Cut>("compress.cuts", 500);
/** The cut that a session saw last, until its next call. */
const lastCuts = sharedMap<Cut>("compress.lastCuts", 500);

function count(cx: Cx<"db">, scope: Scope, kind: string, { cuts = 0, regrets = 0 }): void {
  const db = cx.db.for(scope);
  const sql = `INSERT INTO compress_regret VALUES (@agentId, @kind, @cuts, @regrets, @at) ON CONFLICT DO UPDATE
    SET cuts = cuts * @decay + @cuts, regrets = regrets * @decay + @regrets, at = @at`;
  const values = { agentId: scope.agentId, kind, cuts, regrets, at: cx.now(), decay: cuts ? DECAY : 1 };
  cx.faults.background(db.write(() => db.run(sql, values)));
}

export function noteCut(cx: Cx<"db">, scope: Scope, cut: Cut): void {
  cx.state(cutsByHash).set(`${scope.sessionKey}\n${cut.hash}`, cut);
  cx.state(lastCuts).set(scope.sessionKey, cut);
  count(cx, scope, cut.kind, { cuts: 1 });
}

/** A cut is regretted, once, when the agent fetches its original, or runs its command again with nothing between. */
export function noteCall(cx: Cx<"db">, { tool, params, command, scope }: ToolCall): void {
  const last = cx.state(lastCuts).get(scope.sessionKey);
  cx.state(lastCuts).delete(scope.sessionKey);
  const source = (command = ""): string => command.split(/ 2>&1| [|>]/)[0]?.trim() ?? "";
  const isRerun = command && last?.command && source(command) === source(last.command);
  const hash = tool === RETRIEVE_TOOL && /[0-9a-f]{16}/.exec(asString(params.hash) ?? "")?.[0];
  const cut = hash ? cx.state(cutsByHash).get(`${scope.sessionKey}\n${hash}`) : isRerun ? last : undefined;
  if (!cut || cut.isRegretted) return;
  cut.isRegretted = true;
  count(cx, scope, cut.kind, { regrets: 1 });
}

/** How much more to keep of each kind of output that this agent keeps going back to. */
export function learnedBias(cx: Cx<"db">, { agentId }: Pick<Scope, "agentId">): Record<string, number> {
  const sql = "SELECT kind, min(1, regrets / cuts) AS share FROM compress_regret WHERE agent_id = ? AND regrets >= ?";
  const rows = cx.db.all<{ kind: string; share: number }>(sql, agentId, LEAST_REGRETS);
  return Object.fromEntries(
    rows.filter(({ share }) => share >= LEAST_SHARE).map(({ kind, share }) => [kind, 1 + MOST_EXTRA_BIAS * share]),
  );
}

export async function pruneRegret(cx: Cx<"db">): Promise<void> {
  await cx.db.write(() => cx.db.run("DELETE FROM compress_regret WHERE at < ?", cx.now() - FORGET_MS));
}
