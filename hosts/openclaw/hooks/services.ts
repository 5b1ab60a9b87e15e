import type { App } from "../../../core/runtime/runtime.ts";
import type { Awaitable, HostApi } from "../../../core/contract/extension.ts";
import { keepPruning } from "../../../core/runtime/upkeep.ts";
import { watchExits } from "./exits.ts";

export function registerServices(app: App, api: HostApi): void {
  const stops: (() => Awaitable<void>)[] = [];
  api.registerService({
    id: app.pluginId,
    async start() {
      stops.push(keepPruning(app));
      stops.push((await app.faults.contain("core", () => watchExits(app))) ?? (() => {}));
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
