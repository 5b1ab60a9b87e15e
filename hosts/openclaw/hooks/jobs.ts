// Only this hook has a cron job's name, and how its run ended.
import { clipLine, redactSecrets } from "../../../core/lib/index.ts";
import type { Runtime } from "../../../core/runtime/index.ts";
import type { HostApi } from "../types.ts";

export function registerJobHook({ bundle, faults, journal, sessions }: Runtime, api: HostApi): void {
  api.on("cron_changed", ({ action, jobId, job, status, error }) =>
    faults.containSync(() => {
      if (job?.name && (action === "started" || action === "finished")) sessions.nameJob(jobId, job.name);
      if (action !== "finished" || status !== "error" || !bundle.leads) return;
      const summary = clipLine(redactSecrets(error ?? "error"), 200);
      journal.record(undefined, { kind: "core.job", subject: jobId, action: "failed", data: { summary } });
    }),
  );
}
