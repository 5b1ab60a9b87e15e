import { describeAsked, SHELL_TOOL } from "../../hosts/openclaw/rules/tools.ts";
import { type Assessment, type AssessOptions, assessCall } from "./src/risk/assess.ts";

export { type Sign, scanText } from "./src/defence/scan.ts";
export type { Assessment, AssessOptions } from "./src/risk/assess.ts";
export type { Family } from "./src/risk/finding.ts";
export type { Shell } from "./src/risk/shell/command.ts";
export { type Action, DEFAULT_THRESHOLDS, type Thresholds } from "./src/risk/thresholds.ts";

/** Scores a tool call without running it. Never throws. */
export function assess(tool: string, params: Record<string, unknown>, options?: AssessOptions): Assessment {
  return assessCall(describeAsked(tool, params), options);
}

export function assessCommand(command: string, options?: AssessOptions): Assessment {
  return assess(SHELL_TOOL, { command }, options);
}
