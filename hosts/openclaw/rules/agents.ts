import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { asRecord, asString, resolvePath, valueAt } from "../../../core/lib/index.ts";
import type { AgentRuntime } from "../../../core/sdk.ts";
import type { HostConfig } from "../types.ts";

export function agentIds(config: HostConfig): string[] {
  const ids = Object.keys(asRecord(valueAt(config, ["agents", "entries"])));
  return ids.length > 0 ? ids : ["main"];
}

export function defaultAgentId(config: HostConfig): string {
  const ids = agentIds(config);
  const marked = ids.find((id) => valueAt(config, ["agents", "entries", id, "default"]));
  return marked ?? (ids.includes("main") ? "main" : (ids[0] as string));
}

export function agentValue(config: HostConfig, agentId: string, ...path: string[]): unknown {
  return valueAt(config, ["agents", "entries", agentId, ...path]) ?? valueAt(config, ["agents", "defaults", ...path]);
}

export function isSandboxed(config: HostConfig, agentId: string): boolean {
  return (agentValue(config, agentId, "sandbox", "mode") ?? "off") !== "off";
}

export function runtimeOf(config: HostConfig, agentId: string, chosenModel?: string): AgentRuntime {
  const configured = agentValue(config, agentId, "model");
  const model = chosenModel ?? asString(configured) ?? asString(asRecord(configured).primary);
  const provider = model?.split("/")[0] ?? "";
  const providerConfig = asRecord(valueAt(config, ["models", "providers", provider]));
  const listed = (Array.isArray(providerConfig.models) ? providerConfig.models : []).find(
    (each) => `${provider}/${each?.id}` === model,
  );
  const policies = [
    agentValue(config, agentId, "models", model ?? ""),
    listed,
    agentValue(config, agentId, "models", `${provider}/*`),
    providerConfig,
  ];
  const id = policies.map((policy) => asString(valueAt(policy, ["agentRuntime", "id"]))).find(Boolean) ?? "auto";
  const isCli =
    id.endsWith("-cli") || provider.endsWith("-cli") || agentValue(config, agentId, "runtime", "type") === "acp";
  const switches = [
    ["agents", "entries", agentId, "tools", "codeMode"],
    ["tools", "codeMode"],
  ].map((path) => valueAt(config, path));
  const codeMode = switches
    .map((each) => (typeof each === "object" ? asRecord(each).enabled : each))
    .find((each) => each !== undefined);
  return {
    model,
    runner: isCli ? "cli" : id === "codex" ? "codex" : "embedded",
    maybeCodex: id === "auto" && provider === "openai" && !providerConfig.baseUrl,
    howToEmbed: `To use the embedded runner, set agents.defaults.models["${model ?? "PROVIDER/MODEL"}"].agentRuntime.id to "openclaw".`,
    codeMode: (codeMode ?? (switches[1] === undefined ? "auto" : false)) as boolean | "auto",
    sandboxed: isSandboxed(config, agentId),
  };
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

export function ownFilesIn(workspace: string): string[] {
  const names = ["AGENTS", "SOUL", "IDENTITY", "USER", "TOOLS", "HEARTBEAT", "BOOTSTRAP"];
  return existsSync(workspace) ? names.map((name) => join(realpathSync.native(workspace), `${name}.md`)) : [];
}
