import type { App } from "../app.ts";
import type { Awaitable, HostApi } from "../extension.ts";

const PRUNE_EVERY_MS = 3_600_000;
/** Soon enough for a gateway that is often restarted, and late enough not to slow its start. */
const FIRST_PRUNE_MS = 120_000;

export async function prune(app: App): Promise<void> {
  for (const extension of app.extensions) await app.faults.contain(extension.id, () => extension.prune?.(app));
}

export function registerServices(app: App, api: HostApi): void {
  const stops: (() => Awaitable<void>)[] = [];
  api.registerService({
    id: app.pluginId,
    async start() {
      const first = setTimeout(() => prune(app), FIRST_PRUNE_MS).unref();
      const later = setInterval(() => prune(app), PRUNE_EVERY_MS).unref();
      stops.push(() => {
        clearTimeout(first);
        clearInterval(later);
      });
      for (const extension of app.extensions) {
        const stop = await app.faults.contain(extension.id, () => extension.service?.(app, api));
        if (stop) stops.push(stop);
      }
    },
    async stop() {
      for (const stop of stops.splice(0).reverse()) await app.faults.contain("core", stop);
    },
  });
}
