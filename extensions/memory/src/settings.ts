import { Type } from "@sinclair/typebox";
import { type Cx, defineSettings, enabled, oneOf, type Scope } from "../../../core/sdk.ts";

const automatic = (what: string) =>
  oneOf(["auto", "on", "off"], {
    default: "auto",
    tighter: ["on", "auto", "off"],
    description: `${what} \`auto\` is on unless a memory plugin other than the host's own is active.`,
  });

export const memorySettings = defineSettings("memory", {
  enabled,
  capture: automatic("Whether what a person and the agent said is kept, with the decisions that replies state."),
  recall: automatic("Whether facts that bear on a request are offered before the turn."),
  recallTokens: Type.Integer({
    default: 200,
    minimum: 40,
    maximum: 1200,
    tighter: "lower",
    description: "The most that recalled facts may add to one turn.",
  }),
  syncWorkspace: Type.Boolean({
    default: true,
    tighter: [true, false],
    description: "Whether the workspace's `MEMORY.md` and `memory/` are kept searchable in the owner's memory.",
  }),
  mirror: oneOf(["auto", "on", "off"], {
    default: "auto",
    tighter: ["on", "auto", "off"],
    description:
      "Whether the owner's decisions are copied into the workspace, where all who talk to the agent can find them. `auto` is on until a group or someone else does.",
  }),
  retentionDays: Type.Integer({
    default: 365,
    minimum: 1,
    gatewayWide: true,
    description: "How long captured conversation and low-priority observations are kept. Pinned ones always stay.",
  }),
});

export function isOn(cx: Cx<"host">, scope: Scope, key: "capture" | "recall"): boolean {
  const value = cx.settings.get(memorySettings, scope)[key];
  return value === "auto" ? !cx.host.slots.recallPlugin() : value === "on";
}

export function describeSwitches(cx: Cx<"host">, scope: Scope): string {
  const state = (key: "capture" | "recall"): string => `${key} ${isOn(cx, scope, key) ? "on" : "off"}`;
  return `${state("capture")}, ${state("recall")}`;
}
