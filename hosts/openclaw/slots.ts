import type { Slots } from "../../core/sdk.ts";
import { claimSlot, holdsSlot, slotChecks } from "./engine/slot.ts";
import { historyLimitOf } from "./rules/history-limit.ts";
import type { HostLink } from "./types.ts";

/** The host reserves this much of a window, and keeps as much of the latest history. */
const HOST_RESERVE_TOKENS = 20_000;

export function slotsOf(link: HostLink): Slots {
  return {
    holdsHistory: () => holdsSlot(link),
    claimHistory: (replace, say) => claimSlot(link, replace, say),
    historyChecks: () => slotChecks(link),
    ownCompaction(windowTokens) {
      const reserve = Math.min(HOST_RESERVE_TOKENS, windowTokens / 4);
      return { at: windowTokens - reserve, kept: reserve };
    },
    historyLimit: (sessionKey) => historyLimitOf(link.config(), sessionKey),
    recallPlugin() {
      const { slots, entries } = link.config().plugins ?? {};
      const id = slots?.memory;
      return id && !["memory-core", "none"].includes(id) && entries?.[id]?.enabled !== false ? id : undefined;
    },
  };
}
