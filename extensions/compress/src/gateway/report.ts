import type { App } from "../../../../core/app.ts";
import type { Check, HostConfig } from "../../../../core/extension.ts";
import type { Scope } from "../../../../core/sessions/scope.ts";
import { asRecord, valueAt } from "../../../../core/values.ts";
import { compressSettings, patternProblem } from "../settings.ts";
import { obstacleFor } from "./capture-policy.ts";
import { learnedBias } from "./regret.ts";

export function status(app: App, scope: Scope): string[] {
  const { mode, learn } = app.settings.get(compressSettings, scope);
  const { compression = 0, retrieval = 0, observed = 0 } = app.usage.savings({ sessionKey: scope.sessionKey });
  const tokens = (count: number): string => Math.abs(count).toLocaleString("en");
  if (mode === "observe")
    return [`Compression only observes: it would have saved about ${tokens(observed)} tokens here.`];
  const net = compression + retrieval;
  const eased = learn ? Object.keys(learnedBias(app, scope)) : [];
  return [
    `Compression${mode === "lossless" ? " (lossless only)" : ""} ${net < 0 ? "cost" : "saved"} about ${tokens(net)} tokens here, retrievals included.`,
    ...(eased.length > 0 ? [`It keeps more of what this agent often goes back to: ${eased.join(", ")}.`] : []),
  ];
}

export function doctor(app: App, config: HostConfig): Check[] {
  const { mode, capture, keepPatterns } = app.settings.get(compressSettings);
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

  const agents = Object.keys(asRecord(valueAt(config, ["agents", "entries"])));
  const partial = (agents.length > 0 ? agents : ["main"]).flatMap((agentId): Check[] => {
    const obstacle = capture ? obstacleFor(config, agentId) : "compress.capture is off";
    if (!obstacle) return [];
    const detail = `Output over 100,000 characters arrives as a marked fragment: ${obstacle}.`;
    return [
      {
        name: "whole-output capture",
        state: "partial",
        agentId,
        detail,
        fix: "Have long runs write to a file, and read its end.",
      },
    ];
  });
  return [
    { name, state: "works", detail: "Tool output is shortened on arrival, and each original is archived." },
    ...partial,
  ];
}
