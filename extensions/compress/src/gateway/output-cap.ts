import type { Cx, HostChange } from "../../../../core/sdk.ts";
import { compressSettings } from "../settings.ts";
import { obstacleFor } from "./capture-policy.ts";

/** Why this agent's long runs would reach Chela without their end, if they would. */
export function endLostFor(cx: Cx<"host">, agentId: string): string | undefined {
  if (!cx.host.output.settingForEnds()) return undefined;
  if (!cx.settings.get(compressSettings).capture) return "compress.capture is off";
  return cx.host.agents.runtimeOf(agentId).sandboxed ? "its commands run in a sandbox" : obstacleFor(cx, agentId);
}

export function capOutput(cx: Cx<"host">): HostChange[] {
  const [why] = cx.host.agents.ids().flatMap((agentId) => endLostFor(cx, agentId) ?? []);
  const setting = why && cx.host.output.settingForEnds();
  const reason = `Lets the end of a long run through for an agent whose output cannot be copied: ${why}.`;
  return setting ? [{ ...setting, reason }] : [];
}
