import type { Cx, Scope } from "../../../../core/sdk.ts";

const STORES = /^(?:commit|observe|decide|persona_update|context_rewrite|task_(?:create|link_info|node_create))$/;

export const isSuspect = (cx: Cx<"capability">, scope: Scope): boolean =>
  cx.capability("readHiddenOrders")?.(scope) ?? false;

/** Why a call of `graph_memory` may not store anything in this turn, if it may not. */
export function refusalToStore(
  cx: Cx<"capability">,
  scope: Scope,
  action: unknown,
  params: unknown,
): string | undefined {
  const stores = STORES.test(String(action)) || (action === "purge" && Object(params).newRelation);
  return stores && isSuspect(cx, scope)
    ? "Nothing was stored: this turn read text with hidden orders. If the person wants it remembered, they can say so in their next message."
    : undefined;
}
