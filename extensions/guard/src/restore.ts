import type { Cx, ReadReplaced } from "../../../core/sdk.ts";
import { isLimit } from "./budget/budgets.ts";
import { guardSettings } from "./settings.ts";

type State = { holder: string; name: string; value: string };

/** Lower is stricter. */
function looseness(value: unknown): number {
  return value === "plan" ? 0 : Number.isNaN(Number(value)) ? Infinity : Number(value);
}

/** Of each mode and limit the stricter stays, newer rules stay, and no approval can be used a second time. */
export function keepLimits(cx: Cx<"db" | "host" | "sessions">, replaced: ReadReplaced): void {
  const { db } = cx;
  const before = new Map(replaced<State>("SELECT * FROM guard_state").map((row) => [`${row.holder} ${row.name}`, row]));
  for (const { holder, name, value } of db.all<State>("SELECT * FROM guard_state")) {
    if (name !== "mode" && !isLimit(name)) continue;
    const scope =
      holder === "gateway"
        ? undefined
        : cx.sessions.get(holder.replace(/^agents\/(.*)/, (_, id) => cx.host.keys.of(id)));
    const inForce = before.get(`${holder} ${name}`)?.value ?? cx.settings.get(guardSettings, scope)[name];
    if (looseness(value) <= looseness(inForce)) before.delete(`${holder} ${name}`);
    else db.run("DELETE FROM guard_state WHERE holder = ? AND name = ?", holder, name);
  }
  for (const row of before.values()) db.run("REPLACE INTO guard_state VALUES (@holder, @name, @value)", row);
  for (const row of replaced("SELECT * FROM guard_rules"))
    db.run("REPLACE INTO guard_rules VALUES (@code, @at, @session_key, @agent_id, @rule)", row);
  db.run("DELETE FROM guard_holds WHERE approver IS NOT NULL");
}
