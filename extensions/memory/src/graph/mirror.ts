import { existsSync, lstatSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { clipLine, readIfThere, writePrivateFile } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { isOwners, type Memory, ownerSpace } from "../access.ts";
import { memorySettings } from "../settings.ts";
import { spaceIds } from "../store/entities.ts";
import { dataOf, type Item, itemsWhere } from "../store/items.ts";
import { isoOf } from "./views.ts";

const MIRRORED = 1000;
const HAS_GUESTS = "memory.hasGuests";
/** The Markdown connector skips a file that starts with this. */
export const MIRROR_MARK = "<!-- Written by Chela from its decision log. Edits here are overwritten. -->";

function section(item: Item): string {
  const {
    decision,
    reasoning,
    alternatives = [],
  } = dataOf(item) as { decision: string; reasoning?: string; alternatives?: string[] };
  const fields = { Reasoning: reasoning, Alternatives: alternatives.join("; "), Session: item.session };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `- ${name}: ${clipLine(value, 4000)}` : []));
  return [`## ${isoOf(item.at).slice(0, 10)}: ${clipLine(decision, 2000)}`, "", ...lines].join("\n");
}

function isWanted(cx: Cx<"host" | "sessions">, agentId: string): boolean {
  const workspace = cx.host.agents.workspaceOf(agentId);
  const { mirror } = cx.settings.get(memorySettings, { agentId, workspace, project: workspace });
  return mirror === "auto" ? !cx.sessions.stored(`agents/${agentId}`, HAS_GUESTS) : mirror === "on";
}

/** The host shows a workspace to all who talk to its agent, so the first turn of anyone else ends the mirror. */
export function noteGuest(cx: Cx<"db" | "host" | "sessions">, memory: Memory): void {
  const { scope } = memory;
  const holder = `agents/${scope.agentId}`;
  if (scope.origin !== "person" || isOwners(memory) || (scope.incognito && scope.isOwner)) return;
  if (cx.sessions.stored(holder, HAS_GUESTS)) return;
  cx.sessions.store(holder, HAS_GUESTS, "yes");
  mirrorDecisions(cx, scope.agentId);
}

/** Rewrites the Markdown copy of the owner's decisions, where the host's own memory finds it. */
export function mirrorDecisions(cx: Cx<"db" | "host" | "sessions">, agentId: string): void {
  cx.faults.containSync(() => {
    const path = join(cx.host.agents.workspaceOf(agentId), "memory", "registers", `decisions-${agentId}.md`);
    const where = "i.space = ? AND kind = 'decision' AND status = 'active' ORDER BY at DESC, i.id DESC LIMIT ?";
    const [space] = spaceIds(cx.db, [ownerSpace(agentId)]);
    const decisions = isWanted(cx, agentId) ? itemsWhere(cx.db, where, space, MIRRORED) : [];
    if (decisions.length === 0 && !existsSync(path)) return;
    // A sandboxed agent can plant a link in its workspace, and this runs outside the sandbox.
    for (const each of [dirname(dirname(path)), dirname(path), path])
      if (lstatSync(each, { throwIfNoEntry: false })?.isSymbolicLink())
        throw new Error(`${each} is a link, so decisions are not mirrored`);
    const old = readIfThere(path);
    if (old?.startsWith(MIRROR_MARK) === false)
      throw new Error(`${path} is not Chela's, so decisions are not mirrored`);
    const text = `${[MIRROR_MARK, "# Decisions", ...decisions.map(section)].join("\n\n")}\n`;
    if (decisions.length === 0) rmSync(path);
    else if (text !== old) writePrivateFile(path, text);
  });
}
