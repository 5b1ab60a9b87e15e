import type { Cx, Scope } from "../../../../core/sdk.ts";
import { lastBeat, type Reason } from "./beats.ts";

const REASONS: Record<Reason, [en: string, zh: string]> = {
  checklist: ["it has a checklist or a prompt to follow", "有检查清单或提示词"],
  event: ["an event was waiting", "有待处理的事件"],
  news: ["something had happened since the last quiet one", "上次无事之后有了新内容"],
  watch: ["a reminder or a promise may be open in the conversation", "对话中可能还有未完成的提醒或承诺"],
  idle: ["there was nothing to look at", "没有需要查看的内容"],
  budget: ["its budget is used up", "预算已用完"],
};

function ago(ms: number, isChinese: boolean): string {
  const minutes = Math.round(ms / 60_000);
  if (minutes === 0) return isChinese ? "刚才" : "just now";
  const [amount, unit] =
    minutes < 120 ? [minutes, "minute"] : minutes < 2880 ? [minutes / 60, "hour"] : [minutes / 1440, "day"];
  return new Intl.RelativeTimeFormat(isChinese ? "zh" : "en").format(-Math.round(amount), unit as "minute");
}

/** The owner hears of the agent's heartbeat in any chat, and others only of their own conversation's. */
export function heartbeatStatus(cx: Cx<"host" | "sessions">, scope: Scope): string[] {
  const main = scope.isOwner ? [cx.host.keys.of(scope.agentId)] : [];
  const beats = [scope.sessionKey, ...main]
    .flatMap((key) => [key, `${key}:heartbeat`])
    .flatMap((key) => lastBeat(cx, key) ?? []);
  const [last] = beats.sort((a, b) => b.at - a.at);
  if (!last) return [];
  const isChinese = cx.language(scope) === "zh";
  const [when, why] = [ago(cx.now() - last.at, isChinese), REASONS[last.reason][Number(isChinese)]];
  if (last.ranAt === last.at)
    return [isChinese ? `心跳：${when}运行过，因为${why}。` : `Heartbeat: ran ${when}, as ${why}.`];
  const ran = last.ranAt && ago(cx.now() - last.ranAt, isChinese);
  return isChinese
    ? [`心跳：${when}已跳过，因为${why}。${ran ? `上次运行是在${ran}。` : ""}`]
    : [`Heartbeat: skipped ${when}, as ${why}.${ran ? ` The last one ran ${ran}.` : ""}`];
}
