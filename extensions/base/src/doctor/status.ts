import { describeProblem } from "../../../../core/admin.ts";
import { type Cx, isOwnerAlone, type Scope, type Speaker } from "../../../../core/sdk.ts";
import { capWarning } from "../archive/cap-warning.ts";
import { amountOf } from "../digest/spending.ts";
import { headline } from "../report/format.ts";
import { buildReport, type Report } from "../report/report.ts";
import { agentChecks } from "./agent-checks.ts";
import { attentionLines } from "./verdict.ts";

function spendingLines({ total }: Report, say: Speaker): string[] {
  if (total.calls === 0) return [];
  const spent = amountOf(total, total.spentUsd, total.spentTokens);
  const saved = amountOf(total, Math.abs(total.savedUsd), Math.abs(total.savedTokens));
  return [
    total.savedTokens >= 0
      ? say(
          `This chat has cost ${spent}, and Chela saved about ${saved}.`,
          `本对话已花费 ${spent}，Chela 节省了约 ${saved}。`,
        )
      : say(
          `This chat has cost ${spent}, of which Chela added about ${saved}.`,
          `本对话已花费 ${spent}，其中约 ${saved} 来自 Chela。`,
        ),
  ];
}

/** What Chela did for this chat, and what keeps it from working there. Paths and faults are for the owner alone. */
export async function statusLines(
  cx: Cx<"host" | "archive" | "bundle" | "sessions" | "usage">,
  scope: Scope,
  details: boolean,
): Promise<string[]> {
  const say = cx.speaker(scope);
  const limits = attentionLines([...cx.host.config.checks(), ...agentChecks(cx, scope.agentId, scope.model)], say);
  const { sessionKey, transcriptId: sessionId } = scope;
  const report =
    !cx.sessions.holdsOtherChats(scope) && cx.faults.containSync(() => buildReport(cx, { sessionKey, sessionId }));
  const lines = [...(!report ? [] : details ? headline(report) : spendingLines(report, say)), ...limits];
  if (!isOwnerAlone(scope)) return lines;
  const { problems, ignored, chain } = cx.settings.explain(scope);
  const warning = await cx.faults.contain(() => capWarning(cx));
  const minutesSince = (at: number): number => Math.round((cx.now() - at) / 60_000);
  const faults = cx.faults.list().filter(({ source }) => source !== "settings");
  return [
    ...(details && chain.length > 0 ? [`Profile: ${chain.join(" → ")}.`] : []),
    ...lines,
    ...(warning ? [warning] : []),
    ...problems.map((problem) => `${say("Settings: ", "设置有误：")}${describeProblem(problem)}`),
    ...(ignored.length > 0
      ? [
          `${say("Ignored in this project's untrusted settings: ", "此项目的设置未受信任，已忽略：")}${ignored.map(({ message }) => message.split(":")[0]).join(", ")}.`,
        ]
      : []),
    ...faults
      .slice(-3)
      .map(({ source, message, lastAt }) =>
        say(
          `Fault in ${source}, ${minutesSince(lastAt)} min ago: ${message}`,
          `${minutesSince(lastAt)} 分钟前 ${source} 出错：${message}`,
        ),
      ),
  ];
}
