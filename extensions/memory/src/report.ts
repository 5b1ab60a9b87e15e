import type { App } from "../../../core/app.ts";
import { agentIds, runtimeOf } from "../../../core/doctor/agents.ts";
import type { Check, HostConfig, ReportPart } from "../../../core/extension.ts";
import type { JournalFilter } from "../../../core/journal.ts";
import type { Scope } from "../../../core/sessions/scope.ts";
import { openMemory } from "./access.ts";
import { counts } from "./graph/upkeep.ts";
import { lineOf } from "./graph/views.ts";
import { isOn, otherMemoryPlugin } from "./settings.ts";
import { IN_LIST, list, spaceIds } from "./store/entities.ts";
import { itemsById } from "./store/items.ts";

const SHOWN = 15;

function switches(app: App, scope: Scope): string {
  const state = (key: "capture" | "recall"): string => `${key} ${isOn(app, scope, key) ? "on" : "off"}`;
  return `${state("capture")}, ${state("recall")}`;
}

export function statusLines(app: App, scope: Scope): string[] {
  const { facts, observations, decisions, said } = counts(openMemory(app, scope));
  return [
    `Memory: ${facts} facts, ${observations} observations, ${decisions} decisions, ${said} messages; ${switches(app, scope)}.`,
  ];
}

/** What this conversation was offered and why, as far as the sender may read it. */
export function recallReport(app: App, scope: Scope): string {
  const { db, readable } = openMemory(app, scope);
  const sql = `SELECT item, why FROM memory_recalled r JOIN memory_items i ON i.id = item
    WHERE session_key = ? AND space ${IN_LIST} ORDER BY r.at DESC LIMIT ?`;
  const rows = db.all<{ item: number; why: string }>(sql, scope.sessionKey, list(spaceIds(db, readable)), SHOWN);
  const lines = rows.flatMap(({ item: id, why }) =>
    itemsById(db, [id]).map((item) => `- ${lineOf(item)}\n  Why: ${why}. From: ${item.source ?? item.session}.`),
  );
  const heading = lines.length > 0 ? "Recalled in this chat, newest first:" : "Nothing has been recalled in this chat.";
  return [...statusLines(app, scope), heading, ...lines].join("\n");
}

export function checkMemory(app: App, config: HostConfig): Check[] {
  const other = otherMemoryPlugin(app);
  return agentIds(config).map((agentId): Check => {
    const scope = app.sessions.get(`agent:${agentId}:main`);
    const check = { name: "memory", agentId, detail: `Automatic ${switches(app, scope)}.` };
    if (other && !(isOn(app, scope, "capture") && isOn(app, scope, "recall"))) {
      const fix = 'To use both, set memory.capture and memory.recall to "on".';
      return { ...check, state: "partial", detail: `${check.detail} The memory plugin ${other} is active.`, fix };
    }
    if (runtimeOf(config, agentId).runner === "embedded") return { ...check, state: "works" };
    return {
      ...check,
      state: "partial",
      detail: `${check.detail} This agent's runner may skip the hooks that both need.`,
    };
  });
}

export function recallTotals(app: App, filter: JournalFilter): ReportPart {
  const recalls = app.journal.read({ ...filter, kind: "memory.recall" });
  const items = recalls.reduce((sum, { data }) => sum + Number(data.count), 0);
  return {
    lines: [`Memory recalled ${items} items, in ${recalls.length} turns.`],
    data: { items, turns: recalls.length },
  };
}
