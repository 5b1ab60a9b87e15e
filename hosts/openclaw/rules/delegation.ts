import { existsSync } from "node:fs";
import { join } from "node:path";
import { asNumber, valueAt } from "../../../core/lib/index.ts";
import type { Delegation } from "../../../core/sdk.ts";
import type { HostLink } from "../types.ts";
import { agentValue, isSandboxed } from "./agents.ts";
import { toolLimitsOf } from "./tool-limits.ts";
import { namesIn } from "./tool-policy.ts";
import { SPAWN_TOOL } from "./tools.ts";

const SPAWN_DEPTH = 5;

const settingOf = (agentId: string): string => `agents.entries.${agentId}.subagents.allowAgents`;

export function delegationOf(link: HostLink): Delegation {
  const { config, stateDir } = link;
  return {
    tool: SPAWN_TOOL,
    settingOf,
    refusal({ agentId, sandboxed }, target) {
      const allowed = namesIn(agentValue(config(), agentId, "subagents", "allowAgents"));
      if (target !== agentId && !allowed.includes("*") && !allowed.includes(target))
        return `${agentId} may not start "${target}": the owner has to add it to ${settingOf(agentId)}`;
      return sandboxed && !isSandboxed(config(), target)
        ? `a sandboxed session may not start "${target}", which has no sandbox`
        : undefined;
    },
    maxDepth: (agentId) => asNumber(agentValue(config(), agentId, "subagents", "maxSpawnDepth")) ?? SPAWN_DEPTH,
    limitsOf: (scope) => toolLimitsOf(link, scope),
    skillOf({ agentId, workspace }, name, rootDir) {
      const allowed = agentValue(config(), agentId, "skills") as string[] | undefined;
      if (allowed?.includes(name) === false || valueAt(config(), ["skills", "entries", name, "enabled"]) === false)
        return undefined;
      return [workspace, join(workspace, ".agents"), stateDir, rootDir]
        .map((dir) => join(dir, "skills", name))
        .find((dir) => existsSync(join(dir, "SKILL.md")));
    },
  };
}
