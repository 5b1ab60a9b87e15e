import type { Cx, Scope } from "../../../core/sdk.ts";
import { learnedBias } from "./gateway/regret.ts";
import { compressSettings } from "./settings.ts";

const MODES = { on: "on", lossless: "lossless only", observe: "observing only, nothing is shortened" };

/** What was saved is core's line, so that a chat sees one figure. */
export function statusLines(cx: Cx<"db">, scope: Scope): string[] {
  const { mode, learn } = cx.settings.get(compressSettings, scope);
  const eased = learn && mode === "on" ? Object.keys(learnedBias(cx, scope)) : [];
  return [
    `Compression: ${MODES[mode]}.`,
    ...(eased.length > 0 ? [`It keeps more of what this agent often goes back to: ${eased.join(", ")}.`] : []),
  ];
}
