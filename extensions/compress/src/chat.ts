import type { Cx, Scope } from "../../../core/sdk.ts";
import { learnedBias } from "./gateway/regret.ts";
import { compressSettings } from "./settings.ts";

const MODES = {
  on: ["on", "已开启"],
  lossless: ["lossless only", "仅无损压缩"],
  observe: ["observing only, nothing is shortened", "仅观察，不会压缩"],
} as const;

/** What was saved is core's line, so that a chat sees one figure. */
export function statusLines(cx: Cx<"db">, scope: Scope, details: boolean): string[] {
  const { mode, learn } = cx.settings.get(compressSettings, scope);
  const eased = details && learn && mode === "on" ? Object.keys(learnedBias(cx, scope)) : [];
  return [
    ...(details || mode !== "on"
      ? [cx.speaker(scope)(`Compression: ${MODES[mode][0]}.`, `输出压缩：${MODES[mode][1]}。`)]
      : []),
    ...(eased.length > 0 ? [`It keeps more of what this agent often goes back to: ${eased.join(", ")}.`] : []),
  ];
}
