import { asNumber, asString, clipLine, count, counted, redactSecrets, usd } from "../../../core/lib/index.ts";
import type { Cx, JournalFilter, ReportPart, ToolCall } from "../../../core/sdk.ts";
import { columns, printable } from "../../../core/terminal.ts";
import { sightingsOf } from "./defence/sightings.ts";
import { assessCall } from "./risk/assess.ts";
import { stops } from "./risk/thresholds.ts";
import { guardSettings } from "./settings.ts";

const SHOWN = 8;

const shown = (text: string): string => printable(clipLine(redactSecrets(text), 100));

/** What was stopped, and the spend by tool: each call carries its share of the model call that asked for it. */
export function reportOn(cx: Cx<"journal">, filter: JournalFilter): ReportPart {
  const calls = cx.journal.read({ ...filter, kind: "guard.call" });
  const stopped = calls.filter(({ data }) => ["blocked", "held", "denied"].includes(String(data.decision)));
  const spendByTool = Array.from(
    Map.groupBy(calls, ({ subject = "" }) => subject),
    ([tool, own]) => {
      const sum = (field: string): number => own.reduce((total, { data }) => total + (asNumber(data[field]) ?? 0), 0);
      return { tool, calls: own.length, tokens: sum("tokens"), usd: sum("costUsd") };
    },
  ).sort((a, b) => b.tokens - a.tokens);
  const latest = stopped.slice(-SHOWN).map(({ at, subject, data }) => ({
    at,
    tool: subject,
    decision: data.decision,
    summary: shown(asString(data.summary) ?? ""),
  }));
  const rows = spendByTool
    .slice(0, SHOWN)
    .map((each) => [each.tool, count(each.calls), count(each.tokens), each.usd > 0 ? usd(each.usd) : ""]);
  const marked = sightingsOf(cx, filter);
  return {
    data: { checked: calls.length, stopped: stopped.length, latest, spendByTool, marked: marked.length },
    lines: [
      ...(rows.length > 0 ? [columns([["Tool", "calls", "spent"], ...rows]), ""] : []),
      `The guard checked ${counted(calls.length, "call")} and stopped ${count(stopped.length)}.`,
      ...latest.map(({ tool, decision, summary }) => `  ${decision}: ${tool} ${summary}`),
      ...(marked.length > 0 ? [`It saw hidden orders or suspect text ${counted(marked.length, "time")}.`] : []),
      ...marked.slice(-SHOWN).map(({ signs, where }) => `  ${signs}: ${shown(where)}`),
    ],
  };
}

export function estimate(cx: Cx<"host">, { tool, params, scope }: ToolCall): { stopped: string } | undefined {
  const { action, reasons } = assessCall(cx.host.tools.describeAsked(tool, params), {
    cwd: scope.cwd,
    project: scope.project,
    thresholds: cx.settings.get(guardSettings, scope),
  });
  const what = shown(asString(params.command ?? params.path) ?? "");
  return stops(action) ? { stopped: `${action}: ${tool} ${what} (${shown(reasons[0] ?? "")})` } : undefined;
}
