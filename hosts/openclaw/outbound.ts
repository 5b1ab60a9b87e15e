import { lazy } from "../../core/lib/index.ts";
import type { Notice, Route } from "../../core/sdk.ts";
import type { HostApi, HostConfig } from "./types.ts";

const outbound = lazy(() => import("openclaw/plugin-sdk/channel-outbound"));

/** Through the host's own delivery, which splits a long text and keeps trying after a restart. */
export async function sendToChat(api: HostApi, route: Route, { text, button }: Notice): Promise<void> {
  // A value arrives as if typed. Telegram gives a `command` action to the model unless it is one of the host's own.
  const buttons = button && [{ label: button.label, value: button.command }];
  const payload = { text, ...(buttons && { presentation: { blocks: [{ type: "buttons" as const, buttons }] } }) };
  const cfg = api.runtime.config.current() as HostConfig;
  const outcome = await (await outbound()).sendDurableMessageBatch({ cfg, ...route, payloads: [payload] });
  if (outcome.status === "failed" || outcome.status === "partial_failed")
    throw new Error(`a message to ${route.channel} was not delivered`, { cause: outcome.error });
}

/** The direct messages of the first owner who is listed with a channel, as in `telegram:111`. */
export function ownersRoute({ commands, channels = {} }: HostConfig): Route | undefined {
  const routes = (commands?.ownerAllowFrom ?? []).map((entry) => /^([\w-]+):(.+)$/.exec(String(entry).trim()) ?? []);
  const [, channel, to] = routes.find(([, name = "", id]) => name in channels && id !== "*") ?? [];
  return channel && to ? { channel, to } : undefined;
}
