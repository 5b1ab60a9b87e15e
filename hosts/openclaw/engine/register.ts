import { lazy } from "../../../core/lib/index.ts";
import type { Runtime } from "../../../core/runtime/index.ts";
import type { HostApi } from "../types.ts";

const adapter = lazy(() => import("./adapter.ts"));

export function registerEngine({ bundle, faults, pluginId, sessions, host, state }: Runtime, api: HostApi): void {
  const { id, history } = bundle.extensions.find((each) => each.history) ?? {};
  if (!id || !history) return;
  const cx = { pluginId, sessions, host, state, faults: faults.as(id) };
  api.registerContextEngine(pluginId, async () => (await adapter()).createHostEngine(cx, await history()));
}
