import { asString, valueAt } from "../../../core/lib/index.ts";
import type { CallPlace, DescribedCall, Scope } from "../../../core/sdk.ts";
import type { HostConfig } from "../types.ts";
import { agentValue } from "./agents.ts";

export function placeOf(config: HostConfig, { agentId, sandboxed }: Scope, { kind, params }: DescribedCall): CallPlace {
  const configured =
    valueAt(config, ["agents", "entries", agentId, "tools", "exec", "host"]) ?? config.tools?.exec?.host;
  const host = kind === "shell" ? (params.host && params.host !== "auto" ? params.host : configured) : undefined;
  if (host === "node") return { on: "node" };
  return sandboxed && (kind === "shell" || kind === "process") && host !== "gateway" && params.elevated !== true
    ? { on: "sandbox", workdir: asString(agentValue(config, agentId, "sandbox", "docker", "workdir")) ?? "/workspace" }
    : { on: "gateway" };
}
