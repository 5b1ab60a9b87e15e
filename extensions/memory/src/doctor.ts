import type { Check, Cx } from "../../../core/sdk.ts";
import { describeSwitches, isOn } from "./settings.ts";

export function checkMemory(cx: Cx<"host" | "sessions">): Check[] {
  const { agents, keys, slots } = cx.host;
  const other = slots.recallPlugin();
  return agents.ids().map((agentId): Check => {
    const scope = cx.sessions.get(keys.of(agentId));
    const check = { name: "memory", agentId, detail: `Automatic ${describeSwitches(cx, scope)}.` };
    if (other && !(isOn(cx, scope, "capture") && isOn(cx, scope, "recall"))) {
      const fix = 'To use both, set memory.capture and memory.recall to "on".';
      return { ...check, state: "partial", detail: `${check.detail} The memory plugin ${other} is active.`, fix };
    }
    if (agents.runtimeOf(agentId).runner === "embedded") return { ...check, state: "works" };
    return {
      ...check,
      state: "partial",
      detail: `${check.detail} This agent's runner may skip the hooks that both need.`,
    };
  });
}
