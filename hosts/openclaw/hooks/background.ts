// Heartbeats and cron runs, before they cost anything.
import { asRecord, asString, lazy } from "../../../core/lib/index.ts";
import type { Runtime } from "../../../core/runtime/index.ts";
import { type BackgroundRun, sharedMap, sharedValue } from "../../../core/sdk.ts";
import { type PeekEvents, privateModules, type QueuedEvent } from "../private-modules.ts";
import { agentValue } from "../rules/agents.ts";
import { kindOfHeartbeat } from "../rules/heartbeats.ts";
import type { HostApi, HostConfig, TurnContext } from "../types.ts";
import { keyOf } from "./scope.ts";

const HELD = "Held since ";

const plugins = lazy(() => import("openclaw/plugin-sdk/plugin-runtime"));

type Queued = QueuedEvent & { sessionKey: string };

/** Each conversation's queued events, as they were when its latest message arrived. */
const arrivals = sharedMap<Queued[]>("host.queuedEvents", 500);
/** A look at the queue cannot wait for an import, so the host's function is kept. */
const queue = sharedValue<{ peek?: PeekEvents }>("host.eventQueue", () => ({}));

async function loadQueue({ state }: Runtime): Promise<void> {
  state(queue).peek = await privateModules.peekEvents();
}

function queuedFor({ state }: Runtime, key: string): Queued[] | undefined {
  const { peek } = state(queue);
  // A heartbeat that runs apart takes the events of its conversation.
  const keys = [...new Set([key, key.replace(/:heartbeat$/, "")])];
  return peek && keys.flatMap((sessionKey) => peek(sessionKey).map((event) => ({ ...event, sessionKey })));
}

/** Whether another plugin has, or may have, something to say in this heartbeat. */
async function othersContribute(api: HostApi, ctx: TurnContext): Promise<boolean> {
  const entry = asRecord(api.runtime.agent.session.getSessionEntry({ agentId: ctx.agentId, sessionKey: keyOf(ctx) }));
  if (Object.values(asRecord(entry.pluginNextTurnInjections)).flat().length > 0) return true;
  return (await plugins()).getGlobalHookRunner()?.hasHooks("heartbeat_prompt_contribution") === true;
}

/** What a heartbeat is about, and the events that are gone for good if it does not run. */
async function describeHeartbeat(
  runtime: Runtime,
  api: HostApi,
  ctx: TurnContext,
  prompt: string,
): Promise<{ run: BackgroundRun; carried: Queued[] }> {
  const key = keyOf(ctx);
  const before = runtime.state(arrivals).get(key);
  runtime.state(arrivals).delete(key);
  await loadQueue(runtime);
  const config = runtime.host.config.current() as HostConfig;
  const kind = kindOfHeartbeat(prompt, asString(agentValue(config, ctx.agentId ?? "main", "heartbeat", "prompt")));
  // What a prompt quotes leaves the queue only after the run.
  const left = kind === "event" ? [] : (queuedFor(runtime, key) ?? []).map(({ id }) => id);
  const carried = (before ?? []).filter(({ id }) => !left.includes(id));
  const isScheduled = kind === "checklist" && (carried.length === 0 || prompt.includes("\nHeartbeat monitor scratch:"));
  if (isScheduled) return { run: { kind }, carried };
  if (!before || carried.length > 0 || kind === "event") return { run: { kind: "event" }, carried };
  return { run: { kind: (await othersContribute(api, ctx)) ? "checklist" : "poll" }, carried };
}

/** As plain events, which start no run and reach the next one. */
function putBack(api: HostApi, carried: readonly Queued[]): void {
  for (const { text, ts, sessionKey, deliveryContext } of carried) {
    const held = text.startsWith(HELD) ? text : `${HELD}${new Date(ts).toISOString()}: ${text}`;
    api.runtime.system.enqueueSystemEvent(held, { sessionKey, deliveryContext });
  }
}

/** A heartbeat or cron run that is refused later is an error to the host, which reports it and disables the job. */
export function registerBackgroundHook(runtime: Runtime, api: HostApi): void {
  const { bundle, faults, sessions } = runtime;
  if (!bundle.extensions.some(({ stages }) => stages?.skipsBackground)) return;

  // The only hook between a heartbeat's choice of events and their removal from the queue. The host does not wait for it.
  api.registerHook(
    "message:preprocessed",
    ({ sessionKey }) =>
      faults.containSync(() => {
        runtime.state(arrivals).set(sessionKey, queuedFor(runtime, sessionKey));
      }),
    { name: `${runtime.pluginId}-queued-events`, description: "Keeps a skipped heartbeat from losing events" },
  );
  api.on("gateway_start", () => faults.contain(() => loadQueue(runtime)));

  api.on("before_agent_reply", ({ cleanedBody }, ctx) =>
    faults.contain(async () => {
      const { trigger: origin, runId, sessionId } = ctx;
      // The history is assembled before any other hook is sure to name the run.
      const known = sessions.update(keyOf(ctx), { runId, sessionId });
      if (origin !== "heartbeat" && origin !== "cron") return undefined;
      // The turn may never begin, so the rest of the conversation's own scope stays as it is.
      const scope = { ...known, origin, isOwner: false, jobId: ctx.jobId ?? known.jobId } as const;
      const described =
        origin === "heartbeat"
          ? await faults.contain(() => describeHeartbeat(runtime, api, ctx, cleanedBody))
          : undefined;
      const run = described?.run ?? { kind: "event" };
      for (const { id, stages } of bundle.extensions)
        if (await faults.as(id).contain(() => stages?.skipsBackground?.(scope, { ...run }))) run.skippedBy ??= id;
      if (!run.skippedBy) return undefined;
      putBack(api, described?.carried ?? []);
      return { handled: true };
    }),
  );
}
