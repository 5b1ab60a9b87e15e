import { counted } from "../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../core/sdk.ts";
import { openMemory } from "./access.ts";
import { counts } from "./graph/upkeep.ts";
import { lineOf } from "./graph/views.ts";
import { describeSwitches } from "./settings.ts";
import { IN_LIST, list, spaceIds } from "./store/entities.ts";
import { itemsById } from "./store/items.ts";

const SHOWN = 15;

export function statusLines(cx: Cx<"db" | "host" | "sessions">, scope: Scope): string[] {
  const { facts, observations, decisions, said } = counts(openMemory(cx, scope));
  return [
    `Memory: ${counted(facts, "fact")}, ${counted(observations, "observation")}, ${counted(decisions, "decision")}, ${counted(said, "message")}; ${describeSwitches(cx, scope)}.`,
  ];
}

/** What this conversation was offered and why, as far as the sender may read it. */
export function recallReport(cx: Cx<"db" | "host" | "sessions">, scope: Scope): string {
  const { db, readable } = openMemory(cx, scope);
  const sql = `SELECT item, why FROM memory_recalled r JOIN memory_items i ON i.id = item
    WHERE session_key = ? AND space ${IN_LIST} ORDER BY r.at DESC LIMIT ?`;
  const rows = db.all<{ item: number; why: string }>(sql, scope.sessionKey, list(spaceIds(db, readable)), SHOWN);
  const lines = rows.flatMap(({ item: id, why }) =>
    itemsById(db, [id]).map((item) => `- ${lineOf(item)}\n  Why: ${why}. From: ${item.source ?? item.session}.`),
  );
  const heading = lines.length > 0 ? "Recalled in this chat, newest first:" : "Nothing has been recalled in this chat.";
  return [...statusLines(cx, scope), heading, ...lines].join("\n");
}
