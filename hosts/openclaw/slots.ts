import type { Slots } from "../../core/sdk.ts";
import { ownEngine } from "./engine/own-engine.ts";
import { claimSlot, holdsSlot, slotChecks } from "./engine/slot.ts";
import { historyLimitOf } from "./rules/history-limit.ts";
import type { HostLink } from "./types.ts";

export function slotsOf(link: HostLink): Slots {
  return {
    holdsHistory: () => holdsSlot(link),
    claimHistory: (replace, say) => claimSlot(link, replace, say),
    historyChecks: () => slotChecks(link),
    ownEngine,
    historyLimit: (sessionKey) => historyLimitOf(link.config(), sessionKey),
    recallPlugin() {
      const { slots, entries } = link.config().plugins ?? {};
      const id = slots?.memory;
      return id && !["memory-core", "none"].includes(id) && entries?.[id]?.enabled !== false ? id : undefined;
    },
  };
}
