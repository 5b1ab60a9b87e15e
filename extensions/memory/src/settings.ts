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

/** The plugin in the host's memory slot, unless that is the host's own or none. */
export function otherMemoryPlugin(cx: Cx): string | undefined {
  const { slots, entries } = cx.hostConfig().plugins ?? {};
  const id = slots?.memory;
  return id && !["memory-core", "none"].includes(id) && entries?.[id]?.enabled !== false ? id : undefined;
}

export function isOn(cx: Cx, scope: Scope, key: "capture" | "recall"): boolean {
  const value = cx.settings.get(memorySettings, scope)[key];
  return value === "auto" ? !otherMemoryPlugin(cx) : value === "on";
}

export function describeSwitches(cx: Cx, scope: Scope): string {
  const state = (key: "capture" | "recall"): string => `${key} ${isOn(cx, scope, key) ? "on" : "off"}`;
  return `${state("capture")}, ${state("recall")}`;
}
