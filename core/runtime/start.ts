import type { Awaitable } from "../lib/values.ts";
import type { Cx } from "../services/needs.ts";
import { keepExchanging } from "../services/redis/spending.ts";

/** Starts a gateway's background work. Returns how to stop it. */
export async function startServices(
  cx: Cx<"bundle" | "upkeep" | "redis" | "db" | "usage">,
): Promise<() => Promise<void>> {
  const { bundle, faults, upkeep } = cx;
  const stops: ((() => Awaitable<void>) | undefined)[] = [
    upkeep.start(),
    faults.containSync(() => cx.redis && keepExchanging(cx, cx.redis)),
  ];
  for (const { id, service } of bundle.extensions) stops.push(await faults.as(id).contain(() => service?.()));
  return async () => {
    for (const stop of stops.splice(0).reverse()) if (stop) await faults.contain(stop);
  };
}
