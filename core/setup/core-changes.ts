import { agentIds, isSandboxed, sandboxListPath } from "../doctor/agents.ts";
import type { HostChange, SetupContext } from "../extension.ts";
import { valueAt } from "../values.ts";

export function coreChanges({ app, config }: SetupContext): HostChange[] {
  const hooks = ["plugins", "entries", app.pluginId, "hooks"];
  const changes: HostChange[] = [
    {
      path: [...hooks, "allowConversationAccess"],
      value: true,
      reason: "Without this the host drops Chela's turn hooks.",
    },
  ];
  if (valueAt(config, [...hooks, "allowPromptInjection"]) === false) {
    changes.push({
      path: [...hooks, "allowPromptInjection"],
      value: true,
      reason: "Chela learns a turn's tools in the prompt hook.",
    });
  }
  const sandboxed = agentIds(config).filter((agentId) => isSandboxed(config, agentId));
  for (const path of new Map(
    sandboxed.map((id) => sandboxListPath(config, id)).map((each) => [each.join(), each]),
  ).values()) {
    const value = [
      ...new Set([...((valueAt(config, path) as string[] | undefined) ?? []), ...app.tools.map((tool) => tool.name)]),
    ];
    changes.push({ path, value, reason: "A sandbox hides plugin tools that are not named here." });
  }
  return changes;
}
