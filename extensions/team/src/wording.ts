// Tasks and their history in plain words.
import { clipLine } from "../../../core/lib/index.ts";
import type { JournalEntry, Speaker } from "../../../core/sdk.ts";
import { nameOf, type Task } from "./tasks/records.ts";

export function duration(ms: number, say: Speaker): string {
  const [seconds, minutes] = [Math.round(ms / 1000), Math.round(ms / 60_000)];
  if (seconds < 90) return say(`${seconds} s`, `${seconds} 秒`);
  const hours = Number((minutes / 60).toFixed(1));
  return minutes < 90 ? say(`${minutes} min`, `${minutes} 分钟`) : say(`${hours} h`, `${hours} 小时`);
}

/** `siblings` tell which of its dependencies it still waits for. */
export function stateInWords(task: Task, siblings: readonly Task[], say: Speaker): string {
  const { state, dependsOn, progress, agentId } = task;
  const unmet = dependsOn.filter((id) => siblings.find((each) => each.id === id)?.state !== "completed");
  const needs = unmet.map((id) => id.slice(task.jobId.length + 1)).join(", ");
  const tries = task.failures + task.interruptions + 1;
  const isRetry = tries > 1 || agentId !== task.firstAgentId;
  const retry = isRetry ? say(` (retry, attempt ${task.attempts})`, `（重试，第 ${task.attempts} 次）`) : "";
  const percent = progress?.percent === undefined ? "" : ` ${progress.percent}%`;
  const words: Record<Task["state"], [string, string]> = {
    blocked: [`waiting for ${needs}`, `等待 ${needs}`],
    queued: isRetry ? ["waiting to retry", "等待重试"] : [`waiting for ${agentId} to be free`, `等待 ${agentId} 空闲`],
    delayed: ["waiting to retry", "等待重试"],
    running: task.cancelling ? ["stopping", "正在停止"] : [`working${percent}${retry}`, `进行中${percent}${retry}`],
    waiting: ["waiting for work that it handed on", "等待它委派的工作"],
    asking: ["needs an answer", "需要回答"],
    following: ["waiting for an identical task", "等待一个相同的任务"],
    merging: ["merging its work", "正在合并"],
    completed: ["done", "已完成"],
    failed: ["failed", "失败"],
    skipped: [`skipped, since ${needs} did not finish`, `已跳过：${needs} 未完成`],
    cancelled: ["cancelled", "已取消"],
  };
  return say(...words[state]);
}

const STEPS: Record<string, [string, string]> = {
  accepted: ["was accepted", "已接受"],
  running: ["started", "开始运行"],
  "attempt-ended": ["did not finish", "未完成"],
  fallback: ["went to the fallback agent", "交给备用智能体"],
  progress: ["reported progress", "报告了进度"],
  asking: ["asked a question", "提出了问题"],
  told: ["was sent a message", "收到消息"],
  waiting: ["waited for work that it handed on", "等待它委派的工作"],
  merging: ["began to merge", "开始合并"],
  cancelling: ["was asked to stop", "被要求停止"],
  completed: ["was done", "已完成"],
  failed: ["failed", "失败"],
  skipped: ["was skipped", "已跳过"],
  cancelled: ["was cancelled", "已取消"],
};

/** Nothing for the scheduler's own bookkeeping, which `--json` has. */
export function eventInWords(
  { at, subject, action = "", data }: JournalEntry,
  tasks: readonly Task[],
  say: Speaker,
): string | undefined {
  const task = tasks.find(({ id }) => id === subject);
  const step = data.route === "DeferredSaturated" ? (["had to wait", "需要等待"] as const) : STEPS[action];
  if (!task || !step) return undefined;
  const after = duration(at - task.createdAt, say);
  const why = String(data.error ?? data.reason ?? data.currentStep ?? data.note ?? "").replace(`${task.jobId}.`, "");
  return `+${after} ${nameOf(task)} (${data.agentId}) ${say(step[0], step[1])}${why ? `: ${clipLine(why, 200)}` : ""}`;
}
