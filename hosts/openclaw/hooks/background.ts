import { type Runtime, runStages } from "../../../core/runtime/index.ts";
import type { HostApi } from "../types.ts";
import { keyOf } from "./scope.ts";

/** A heartbeat or cron run that is refused later is an error to the host, which reports it and disables the job. */
export function registerBackgroundHook(runtime: Runtime, api: HostApi): void {
  if (!runtime.bundle.extensions.some(({ stages }) => stages?.skipsBackground)) return;
  api.on("before_agent_reply", (_event, ctx) =>
    runtime.faults.contain(async () => {
      const origin = ctx.trigger;
      if (origin !== "heartbeat" && origin !== "cron") return undefined;
      // The turn may never begin, so the conversation's own scope stays as it is.
      const known = runtime.sessions.get(keyOf(ctx));
      const scope = { ...known, origin, isOwner: false, runId: ctx.runId, jobId: ctx.jobId ?? known.jobId } as const;
      const skips = await runStages(runtime, (stages) => stages.skipsBackground?.(scope));
      return skips.includes(true) ? { handled: true } : undefined;
    }),
  );
}
