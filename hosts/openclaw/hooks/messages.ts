import { asNumber, asRecord, asString } from "../../../core/lib/index.ts";
import { type Runtime, runStagesSync } from "../../../core/runtime/index.ts";
import { type HostMessage, type ModelCall, type Scope, sharedMap } from "../../../core/sdk.ts";
import { noteAnswer } from "../engine/turn-cut.ts";
import { type Billed, pricesOf, withCall } from "../rules/prices.ts";
import type { HostApi, HostConfig } from "../types.ts";
import { withLines } from "./reply-lines.ts";
import { keyOf, scopeOf } from "./scope.ts";
import { explainUnanswered } from "./unanswered.ts";

const bills = sharedMap<Billed>("host.bills", 200);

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
    stopReason: asString(message.stopReason),
  };
}

function priced(runtime: Runtime, { agentId, windowTokens }: Scope, message: HostMessage, call: ModelCall): ModelCall {
  const billed = withCall(runtime.state(bills).get(call.model) ?? {}, message);
  runtime.state(bills).set(call.model, billed);
  return { ...call, windowTokens, ...pricesOf(runtime.host.config.current() as HostConfig, agentId, message, billed) };
}

/** This is the only hook that has a call's tokens before that call's tools run. */
export function registerMessageHook(runtime: Runtime, api: HostApi): void {
  api.on("tool_result_persist", ({ message }, ctx) => {
    runtime.faults.containSync(() => explainUnanswered(runtime, keyOf(ctx), message as unknown as HostMessage));
  });
  api.on("before_message_write", (event, ctx) => {
    runtime.faults.containSync(() => {
      const message = event.message as unknown as HostMessage;
      const scope = scopeOf(runtime, ctx);
      noteAnswer(runtime, scope.sessionKey, message);
      const counted = modelCallOf(message);
      const call = counted && (runtime.faults.containSync(() => priced(runtime, scope, message, counted)) ?? counted);
      runStagesSync(runtime, (stages) => stages.message?.(scope, message, call));
      if (!call || !runtime.bundle.leads) return;
      runtime.usage.record(scope, call);
      for (const bundle of runtime.bundle.family())
        runStagesSync({ bundle, faults: runtime.faults }, (stages) => stages.modelCall?.(scope, call));
    });
    const message = runtime.faults.containSync(() =>
      withLines(runtime, scopeOf(runtime, ctx), event.message as unknown as HostMessage),
    );
    return message && { message: message as unknown as typeof event.message };
  });
}
