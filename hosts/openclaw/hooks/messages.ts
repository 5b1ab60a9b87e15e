import type { App } from "../../../core/runtime/runtime.ts";
import type { HostApi } from "../../../core/contract/extension.ts";
import type { HostMessage } from "../../../core/contract/stages.ts";
import type { ModelCall } from "../../../core/services/usage.ts";
import { asNumber, asRecord, asString } from "../../../core/lib/values.ts";
import { runStagesSync, scopeOf } from "./scope.ts";

/** The call that produced an assistant message. The host's own notices and failed calls report no tokens. */
export function modelCallOf(message: HostMessage): ModelCall | undefined {
  const usage = asRecord(message.usage);
  const count = (name: string): number => asNumber(usage[name]) ?? 0;
  const tokens = {
    input: count("input"),
    output: count("output"),
    cacheRead: count("cacheRead"),
    cacheWrite: count("cacheWrite"),
  };
  if (message.role !== "assistant" || !Object.values(tokens).some(Boolean)) return undefined;
  return {
    ...tokens,
    model: `${message.provider}/${message.model}`,
    // The host reports 0 for a model that has no price.
    costUsd: asNumber(asRecord(usage.cost).total) || undefined,
    inputPriceUsd: (asNumber(asRecord(usage.cost).input) ?? 0) / tokens.input || undefined,
    stopReason: asString(message.stopReason),
  };
}

/** This is the only hook that has a call's tokens before that call's tools run. */
export function registerMessageHook(app: App, api: HostApi): void {
  api.on("before_message_write", (event, ctx) => {
    app.faults.containSync("core", () => {
      const message = event.message as unknown as HostMessage;
      const scope = scopeOf(app, ctx);
      runStagesSync(app, (stages) => stages.message?.(app, scope, message));
      const call = modelCallOf(message);
      if (!call || !app.servesCore) return;
      app.usage.record(scope, call);
      for (const each of app.family) runStagesSync(each, (stages) => stages.modelCall?.(each, scope, call));
    });
  });
}
