import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import JSON5 from "json5";
import { messageOf } from "../../core/lib/errors.ts";
import type { HostConfig } from "../../core/contract/extension.ts";
import { resolvePath } from "../../core/lib/paths.ts";
import { decodeText } from "../../core/lib/text/decode.ts";
import { asRecord, asString, valueAt } from "../../core/lib/values.ts";

export function hostConfigPath(stateDir: string): string {
  return process.env.OPENCLAW_CONFIG_PATH ?? join(stateDir, "openclaw.json");
}

/** `openclaw.json` as it is written, for when the host is not there to resolve it. */
export function readHostConfig(stateDir: string): HostConfig {
  const path = hostConfigPath(stateDir);
  try {
    return existsSync(path) ? JSON5.parse(decodeText(readFileSync(path))) : {};
  } catch (cause) {
    throw new Error(`cannot read ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** The host's rule for an agent's workspace. Only the default agent, or the only one, gets the common folder. */
export function workspaceIn(config: HostConfig, stateDir: string, agentId: string): string {
  const id = agentId.toLowerCase();
  const entries = Object.entries(asRecord(valueAt(config, ["agents", "entries"]) ?? { main: {} }));
  const agents = entries.map(([name, entry]) => ({ id: name.toLowerCase(), entry: asRecord(entry) }));
  const own = asString(agents.find((agent) => agent.id === id)?.entry.workspace)?.trim();
  if (own) return resolvePath(".", own);
  const marked = config.agents?.ownership === "explicit" ? [] : agents.filter(({ entry }) => entry.default === true);
  const isDefault = [marked, agents].some((list) => list.length === 1 && list[0]?.id === id);
  const common = config.agents?.defaults?.workspace?.trim();
  if (!isDefault) return common ? join(resolvePath(".", common), id) : join(stateDir, `workspace-${id}`);
  return resolvePath(".", common || process.env.OPENCLAW_WORKSPACE_DIR?.trim() || join(stateDir, "workspace"));
}
