import type { Check, Cx } from "../../../core/sdk.ts";
import { endLostFor } from "./gateway/output-cap.ts";
import { compressSettings, patternProblem } from "./settings.ts";

export function checkCompress(cx: Cx<"host">): Check[] {
  const { mode, keepPatterns } = cx.settings.get(compressSettings);
  const name = "compression";
  const problem = patternProblem(keepPatterns);
  if (problem) return [{ name, state: "broken", detail: problem, fix: "Correct or remove that pattern." }];
  if (mode !== "on")
    return [
      {
        name,
        state: "partial",
        detail: `compress.mode is ${mode}, so nothing is dropped.`,
        fix: 'Set compress.mode to "on".',
      },
    ];

  const partial = cx.host.agents.ids().flatMap((agentId): Check[] => {
    const obstacle = endLostFor(cx, agentId);
    if (!obstacle) return [];
    const detail = `Output over 100,000 characters arrives as a marked fragment: ${obstacle}.`;
    return [
      {
        name: "whole-output capture",
        state: "partial",
        agentId,
        detail,
        fix: `Run "openclaw ${cx.pluginId} setup" and restart the gateway.`,
      },
    ];
  });
  return [
    { name, state: "works", detail: "Tool output is shortened on arrival, and each original is archived." },
    ...partial,
  ];
}
