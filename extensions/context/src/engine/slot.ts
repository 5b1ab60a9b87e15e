import type { App } from "../../../../core/runtime/runtime.ts";
import type { HostApi } from "../../../../core/contract/extension.ts";
import { lazy } from "../../../../core/lib/lazy.ts";
import { forgetSession } from "../history/store.ts";
import { appendNotice } from "./notice.ts";

export type HostEngine = Awaited<ReturnType<Parameters<HostApi["registerContextEngine"]>[1]>>;
export type Params<Method extends "assemble" | "compact" | "maintain" | "commitTurn"> = Parameters<
  NonNullable<HostEngine[Method]>
>[0];

const adapter = lazy(() => import("./adapter.ts"));

export function attachEngine(app: App, api: HostApi): void {
  api.registerContextEngine(app.pluginId, async () => (await adapter()).createHostEngine(app));
  // A reset can keep the transcript's id and its last messages, so only this tells it from history that the host dropped.
  api.on("session_end", async ({ reason }, { sessionKey }) => {
    if (sessionKey && ["new", "reset", "idle", "daily"].includes(reason ?? ""))
      await app.faults.contain("context", () => forgetSession(app, sessionKey));
  });
  api.on("reply_payload_sending", (event) => app.faults.containSync("context", () => appendNotice(app, event)));
}
