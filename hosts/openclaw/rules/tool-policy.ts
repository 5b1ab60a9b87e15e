import { asRecord, matchesWildcard, valueAt } from "../../../core/lib/index.ts";
import type { ToolLimits } from "../../../core/sdk.ts";
import type { HostConfig } from "../types.ts";
import { isSandboxed } from "./agents.ts";
import { SPAWN_TOOL } from "./tools.ts";

/** The other names by which a rule covers the tools that are judged here. */
const ALSO_CALLED: Record<string, string[]> = {
  [SPAWN_TOOL]: ["group:sessions", "group:openclaw"],
  exec: ["bash", "group:runtime"],
  process: ["group:runtime"],
};

export const namesIn = (list: unknown): string[] =>
  Array.isArray(list) ? list.map((name) => String(name).trim().toLowerCase()) : [];

export function covers(pattern: string, tool: string, alsoCalled = ALSO_CALLED[tool]): boolean {
  return matchesWildcard(pattern, tool) || (Array.isArray(alsoCalled) && alsoCalled.includes(pattern));
}

export function ruleOf(table: unknown): ToolLimits {
  const { allow, alsoAllow, deny } = asRecord(table);
  return { allow: namesIn(allow).length > 0 ? [...namesIn(allow), ...namesIn(alsoAllow)] : [], deny: namesIn(deny) };
}

export function permits({ allow, deny }: ToolLimits, tool: string): boolean {
  return !deny.some((each) => covers(each, tool)) && (allow.length === 0 || allow.some((each) => covers(each, tool)));
}

/** The list that lets tools into this agent's sandbox: its own wins over the gateway's, and `allow` excludes `alsoAllow`. */
export function sandboxListPath(config: HostConfig, agentId: string): string[] {
  const shared = ["tools", "sandbox", "tools"];
  const candidates = [["agents", "entries", agentId, ...shared], shared].flatMap((table) => [
    [...table, "alsoAllow"],
    [...table, "allow"],
  ]);
  return (
    candidates.find((path) => (valueAt(config, path) as unknown[] | undefined)?.length) ?? [...shared, "alsoAllow"]
  );
}

/** The setting that keeps one of a plugin's tools from this agent, if any does. */
function hiddenBy(config: HostConfig, agentId: string, tool: string, pluginId: string): string | undefined {
  const listAt = (path: string[]): string[] => namesIn(valueAt(config, path));
  const names = (path: string[]): boolean =>
    listAt(path).some((each) => covers(each, tool, ["group:plugins", pluginId]));
  const tables = [["agents", "entries", agentId, "tools"], ["tools"]];
  const sandboxed = isSandboxed(config, agentId);
  for (const table of tables) {
    const denial = [[...table, "deny"], ...(sandboxed ? [[...table, "sandbox", "tools", "deny"]] : [])].find(names);
    if (denial) return denial.join(".");
    if (listAt([...table, "allow"]).length > 0 && !names([...table, "allow"])) return [...table, "allow"].join(".");
  }
  const profiled = tables.find((table) => valueAt(config, [...table, "profile"]) !== undefined);
  if (
    profiled &&
    valueAt(config, [...profiled, "profile"]) === "minimal" &&
    !tables.some((table) => names([...table, "alsoAllow"]))
  ) {
    return [...profiled, "alsoAllow"].join(".");
  }
  return sandboxed && !names(sandboxListPath(config, agentId)) ? sandboxListPath(config, agentId).join(".") : undefined;
}

export function howToShow(config: HostConfig, agentId: string, tool: string, pluginId: string): string | undefined {
  const setting = hiddenBy(config, agentId, tool, pluginId);
  if (setting?.endsWith("deny")) return `Remove them from ${setting}.`;
  const bySetup = setting?.includes("sandbox") ? ` "openclaw ${pluginId} setup" does that.` : "";
  return setting && `Add them to ${setting}.${bySetup}`;
}
