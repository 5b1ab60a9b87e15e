import { lazy } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import type { HostApi } from "../../../../hosts/openclaw/types.ts";
import { forgetSession } from "../history/store.ts";
import { appendNotice } from "./notice.ts";

export type HostEngine = Awaited<ReturnType<Parameters<HostApi["registerContextEngine"]>[1]>>;
export type Params<Method extends "assemble" | "compact" | "maintain" | "commitTurn"> = Parameters<
  NonNullable<HostEngine[Method]>
>[0];

const adapter = lazy(() => import("./adapter.ts"));

export function attachEngine(cx: Cx<"db" | "notes" | "sessions">, api: HostApi): void {
  api.registerContextEngine(cx.pluginId, async () => (await adapter()).createHostEngine(cx));
  // A reset can keep the transcript's id and its last messages, so only this tells it from history that the host dropped.
  api.on("session_end", async ({ reason }, { sessionKey }) => {
    if (sessionKey && ["new", "reset", "idle", "daily"].includes(reason ?? ""))
      await cx.faults.contain(() => forgetSession(cx, sessionKey));
  });
  api.on("reply_payload_sending", (event) => cx.faults.containSync(() => appendNotice(cx, event)));
}
