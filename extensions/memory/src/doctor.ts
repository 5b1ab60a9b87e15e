import type { App } from "../../../core/runtime/runtime.ts";
import { agentIds, runtimeOf } from "../../../hosts/openclaw/rules/agents.ts";
import type { Check, HostConfig } from "../../../core/contract/extension.ts";
import { describeSwitches, isOn, otherMemoryPlugin } from "./settings.ts";

export function checkMemory(app: App, config: HostConfig): Check[] {
  const other = otherMemoryPlugin(app);
  return agentIds(config).map((agentId): Check => {
    const scope = app.sessions.get(`agent:${agentId}:main`);
    const check = { name: "memory", agentId, detail: `Automatic ${describeSwitches(app, scope)}.` };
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
