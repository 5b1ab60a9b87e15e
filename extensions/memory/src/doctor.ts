import type { Check, Cx } from "../../../core/sdk.ts";
import { agentIds, runtimeOf } from "../../../hosts/openclaw/rules/agents.ts";
import type { HostConfig } from "../../../hosts/openclaw/types.ts";
import { describeSwitches, isOn, otherMemoryPlugin } from "./settings.ts";

export function checkMemory(cx: Cx<"sessions">, config: HostConfig): Check[] {
  const other = otherMemoryPlugin(cx);
  return agentIds(config).map((agentId): Check => {
    const scope = cx.sessions.get(`agent:${agentId}:main`);
    const check = { name: "memory", agentId, detail: `Automatic ${describeSwitches(cx, scope)}.` };
    if (other && !(isOn(cx, scope, "capture") && isOn(cx, scope, "recall"))) {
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
