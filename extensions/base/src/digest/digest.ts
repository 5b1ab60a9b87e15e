// What happened in a stretch of time, short enough for a phone. No model is called.
import { literal } from "../../../../core/lib/index.ts";
import type { Cx, Selection, Speaker } from "../../../../core/sdk.ts";
import { buildReport } from "../report/report.ts";
import { amountOf, forecastLine, shares } from "./spending.ts";

const LISTED_JOBS = 5;

export type Needs = Cx<"bundle" | "host" | "sessions" | "usage">;

function failedJobs(cx: Needs, selection: Selection, say: Speaker): string[] {
  const failures = cx.bundle.journal.read({ ...selection, kind: "core.job", action: "failed" });
  const lines = Array.from(
    Map.groupBy(failures, ({ subject = "" }) => subject),
    ([id, runs]) =>
      `- ${literal(cx.sessions.jobName(id))} ×${runs.length}: ${literal(String(runs.at(-1)?.data.summary))}`,
  );
  return lines.length > 0 ? [say("Cron jobs that failed:", "失败的定时任务："), ...lines.slice(0, LISTED_JOBS)] : [];
}

/** With a `sessionKey` it tells of that conversation alone, and else of everything, which is for the owner. */
export async function digestOf(cx: Needs, title: string, selection: Selection, say: Speaker): Promise<string> {
  const report = buildReport(cx, selection);
  const { total } = report;
  const spent = amountOf(total, total.spentUsd, total.spentTokens);
  const saved = amountOf(total, Math.abs(total.savedUsd), Math.abs(total.savedTokens));
  const lines: (string | undefined)[] =
    total.calls === 0
      ? [say(`${title}: nothing was spent.`, `${title}：没有花费。`)]
      : [
          say(`${title}: ${spent} spent.`, `${title}：花费 ${spent}。`),
          ...shares(cx, report, say),
          total.savedTokens >= 0
            ? say(`Chela saved about ${saved}.`, `Chela 节省了约 ${saved}。`)
            : say(`Chela added about ${saved}.`, `Chela 多用了约 ${saved}。`),
        ];
  if (!selection.sessionKey) lines.push(forecastLine(cx, say));
  for (const { id, digest } of cx.bundle.extensions)
    lines.push(...((await cx.faults.as(id).contain(() => digest?.(selection, say))) ?? []));
  return [...lines, ...failedJobs(cx, selection, say)].filter(Boolean).join("\n");
}
