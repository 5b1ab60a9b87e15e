import { valueAt } from "../../../../core/lib/index.ts";
import type { Cx, HostChange, SetupContext } from "../../../../core/sdk.ts";
import { agentIds, isSandboxed } from "../../../../hosts/openclaw/rules/agents.ts";
import type { HostConfig } from "../../../../hosts/openclaw/types.ts";
import { compressSettings } from "../settings.ts";
import { obstacleFor } from "./capture-policy.ts";

const VARIABLE = "OPENCLAW_BASH_MAX_OUTPUT_CHARS";
const PATH = ["env", "vars", VARIABLE];
/** What middleware gets, less room for the host's own notes around the output. */
const FITTING_CHARS = 98_000;

/** Why this agent's long runs would reach Chela without their end, if they would. */
export function endLostFor(cx: Cx, config: HostConfig, agentId: string): string | undefined {
  if (Number(valueAt(config, PATH) ?? process.env[VARIABLE]) <= FITTING_CHARS) return undefined;
  if (!cx.settings.get(compressSettings).capture) return "compress.capture is off";
  return isSandboxed(config, agentId) ? "its commands run in a sandbox" : obstacleFor(config, agentId);
}

/** The host keeps a run's last characters, and hands middleware the first of those. When it keeps fewer, the end arrives. */
export function capOutput({ cx, config }: SetupContext): HostChange[] {
  const [why] = agentIds(config).flatMap((agentId) => endLostFor(cx, config, agentId) ?? []);
  const reason = `Lets the end of a long run through for an agent whose output cannot be copied: ${why}.`;
  return why ? [{ path: PATH, value: String(FITTING_CHARS), reason }] : [];
}
