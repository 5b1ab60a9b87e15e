import type { Awaitable } from "../../../core/lib/index.ts";
import { type Runtime, startServices } from "../../../core/runtime/index.ts";
import type { HostApi } from "../types.ts";
import { serveWakes } from "../wake.ts";
import { watchExits } from "./exits.ts";

export function registerServices(runtime: Runtime, api: HostApi): void {
  let stops: (() => Awaitable<void>)[] = [];
  api.registerService({
    id: runtime.pluginId,
    async start() {
      const unwatch = await runtime.faults.contain(() => watchExits(runtime));
      stops = [serveWakes(runtime, api), await startServices(runtime), ...(unwatch ? [unwatch] : [])];
    },
    async stop() {
      for (const stop of stops.splice(0)) await stop();
    },
  });
}
