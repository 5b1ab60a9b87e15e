import type { HostConfig } from "../../../core/contract/extension.ts";
import { asRecord, asString, valueAt } from "../../../core/lib/values.ts";

export type Runner = "embedded" | "codex" | "cli";

/** How the host will run an agent, as far as its settings tell. */
export interface AgentRuntime {
  model?: string;
  runner: Runner;
  /** The host may pick Codex by itself for this model, depending on the route and the sign-in. */
  maybeCodex: boolean;
  codeMode: boolean | "auto";
  sandboxed: boolean;
}

export function agentIds(config: HostConfig): string[] {
  const ids = Object.keys(asRecord(valueAt(config, ["agents", "entries"])));
  return ids.length > 0 ? ids : ["main"];
}

function agentValue(config: HostConfig, agentId: string, ...path: string[]): unknown {
  return valueAt(config, ["agents", "entries", agentId, ...path]) ?? valueAt(config, ["agents", "defaults", ...path]);
}

export function isSandboxed(config: HostConfig, agentId: string): boolean {
  return (agentValue(config, agentId, "sandbox", "mode") ?? "off") !== "off";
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
    codeMode: (codeMode ?? (switches[1] === undefined ? "auto" : false)) as boolean | "auto",
    sandboxed: isSandboxed(config, agentId),
  };
}

/** The setting that keeps one of a plugin's tools from this agent, if any does. */
export function hiddenBy(config: HostConfig, agentId: string, tool: string, pluginId: string): string | undefined {
  const listAt = (path: string[]): string[] => (valueAt(config, path) as string[] | undefined) ?? [];
  const matches = (pattern: string): boolean =>
    new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`, "i").test(tool);
  const names = (path: string[]): boolean =>
    listAt(path).some((each) => each === "group:plugins" || each === pluginId || matches(each));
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
