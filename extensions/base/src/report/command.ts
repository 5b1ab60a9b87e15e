import type { Command } from "commander";
import { parseTime, UsageError } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { print } from "../../../../core/terminal.ts";
import { formatReport, idleAdvice } from "./format.ts";
import { buildReport } from "./report.ts";

type Options = { agent?: string; session?: string; since: string; until?: string };

export function addReportCommand(program: Command, cx: Cx<"bundle" | "host" | "sessions" | "usage">): void {
  program
    .command("report")
    .description("Show what was spent, what Chela saved or cost, what the guard stopped and what was recalled")
    .option("--since <time>", "from an age (2h, 7d) or a date", "30d")
    .option("--until <time>", "before an age or a date")
    .option("--agent <id>", "only this agent")
    .option("--session <key>", "only this conversation")
    .action(async ({ agent, session, since, until }: Options, command: Command) => {
      const now = cx.now();
      const filter = {
        agentId: agent,
        sessionKey: session,
        since: parseTime(since, now),
        until: until ? parseTime(until, now) : undefined,
      };
      if (filter.since >= (filter.until ?? Infinity)) throw new UsageError("--since must be earlier than --until");
      const report = buildReport(cx, filter);
      const nameOf = (jobId: string): string => cx.sessions.jobName(jobId);
      const data: Record<string, unknown> = { ...report, advice: idleAdvice(report, nameOf) };
      const sections = [formatReport(report, nameOf)];
      for (const extension of cx.bundle.extensions) {
        const part = await extension.report?.(filter);
        if (!part) continue;
        data[extension.id] = part.data;
        sections.push(part.lines.join("\n"));
      }
      print(command, data, sections.filter(Boolean).join("\n\n"));
    });
}
