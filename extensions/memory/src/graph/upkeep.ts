import { DAY_MS } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import type { Memory } from "../access.ts";
import { memorySettings } from "../settings.ts";
import { IN_LIST, list, spaceIds } from "../store/entities.ts";
import { itemsWhere, remove } from "../store/items.ts";
import { mirrorDecisions } from "./mirror.ts";

const PRUNED_AT_ONCE = 50;
const RECALL_LOG_DAYS = 90;

export function counts({
  db,
  readable,
}: Memory): Record<"entities" | "facts" | "observations" | "decisions" | "said", number> {
  const spaces = list(spaceIds(db, readable));
  const count = (from: string): number =>
    db.get<{ count: number }>(`SELECT count(*) AS count FROM ${from} space ${IN_LIST}`, spaces)?.count ?? 0;
  const ofKind = (kind: string): number => count(`memory_items WHERE kind = '${kind}' AND status = 'active' AND`);
  return {
    entities: count("memory_entities WHERE"),
    facts: ofKind("fact"),
    observations: ofKind("observation"),
    decisions: ofKind("decision"),
    said: ofKind("said"),
  };
}

/** Small transactions, because each secure delete rewrites pages of the index. */
async function removeAll(db: Memory["db"], where: string, value: unknown): Promise<Set<number>> {
  const decided = new Set<number>();
  for (;;) {
    const items = itemsWhere(db, `${where} LIMIT ${PRUNED_AT_ONCE}`, value);
    if (items.length === 0) return decided;
    await db.write(() => remove(db, items));
    for (const { kind, space } of items) if (kind === "decision") decided.add(space);
    await new Promise(setImmediate);
  }
}

/** A deleted conversation takes what was captured from it. What was stored on purpose stays. */
export async function forgetSession(cx: Cx<"db" | "host" | "sessions">, sessionKey: string): Promise<void> {
  const { agentId } = cx.host.keys.read(sessionKey);
  const db = cx.db.for({ sessionKey });
  const decided = await removeAll(db, "captured_in = ?", sessionKey);
  if (db !== cx.db)
    await removeAll(db, "i.space IN (SELECT id FROM memory_spaces WHERE name = ?)", `${agentId}/chat:${sessionKey}`);
  await db.write(() => db.run("DELETE FROM memory_recalled WHERE session_key = ?", sessionKey));
  if (decided.size > 0) mirrorDecisions(cx, agentId);
}

export async function pruneOld(cx: Cx<"db">): Promise<void> {
  const { db } = cx;
  const fleeting = "NOT pinned AND source IS NULL AND (kind = 'said' OR (kind = 'observation' AND priority = 'low'))";
  await removeAll(
    db,
    `${fleeting} AND changed_at < ?`,
    cx.now() - cx.settings.get(memorySettings).retentionDays * DAY_MS,
  );
  await db.write(() => db.run("DELETE FROM memory_recalled WHERE at < ?", cx.now() - RECALL_LOG_DAYS * DAY_MS));
}
