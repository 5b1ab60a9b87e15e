import type { Amount } from "../src/shapes.ts";
import { remembered } from "./dom.ts";

/** Each entry is English, then Chinese. */
const WORDS: Record<string, [string, string]> = {
  board: ["Task board", "任务看板"],
  conversations: ["Conversations", "对话"],
  overview: ["Overview", "总览"],
  language: ["切换到中文", "Switch to English"],
  otherLanguage: ["中文", "EN"],
  theme: ["Light or dark", "浅色或深色"],
  search: ["Search", "搜索"],
  noMatch: ["No match", "无结果"],
  searching: ["Searching…", "搜索中…"],
  zoomIn: ["Zoom in", "放大"],
  zoomOut: ["Zoom out", "缩小"],
  fit: ["Fit", "全览"],
  follow: ["Follow", "跟随"],
  graph: ["Graph", "任务图"],
  timeline: ["Timeline", "时间线"],
  nextFailure: ["Next failure", "下一个失败"],
  keys: [
    "Arrows move · Enter opens · Space folds · n next failure · / searches · m next match · t other view",
    "方向键移动 · 回车查看 · 空格折叠 · n 下一个失败 · / 搜索 · m 下一个结果 · t 切换视图",
  ],
  details: ["Details", "详情"],
  close: ["Close", "关闭"],
  fold: ["Fold branch", "折叠分支"],
  unfold: ["Unfold branch", "展开分支"],
  live: ["Live", "实时"],
  connecting: ["Connecting", "连接中"],
  disconnected: ["Disconnected, retrying", "已断开，正在重连"],
  loading: ["Loading…", "加载中…"],
  empty: ["Nothing here yet", "还没有内容"],
  emptyHint: [
    "Send your agent a message, and its work appears here as it happens.",
    "给智能体发一条消息，它的工作会实时出现在这里。",
  ],
  locked: ["This board is private", "此看板未公开"],
  lockedHint: [
    "Get a link with /chela board, or with openclaw chela board open.",
    "请通过 /chela board 或 openclaw chela board open 获取链接。",
  ],
  offline: ["The board cannot be reached", "无法连接看板"],
  offlineHint: ["This page keeps trying, and will catch up by itself.", "页面会持续重试，恢复后自动补齐。"],
  published: ["Published", "已公开"],
  call: ["call", "次调用"],
  calls: ["calls", "次调用"],
  thoughts: ["thoughts", "次思考"],
  failure: ["failure", "处失败"],
  failures: ["failures", "处失败"],
  edit: ["File changed", "文件改动"],
  wake: ["Woken up, and went on", "被唤醒后继续"],
  script: ["Script", "脚本"],
  stepsOpen: ["Steps open", "尚有步骤未完成"],
  arguments: ["Arguments", "参数"],
  partial: [
    "This is only the start. The rest comes as soon as the board can be reached.",
    "这只是开头，连接恢复后会自动补全。",
  ],
  onlyStart: ["The board kept only the start of this text.", "看板只保留了这段文本的开头。"],
  page: ["Page", "页码"],
  previousPage: ["Previous page", "上一页"],
  nextPage: ["Next page", "下一页"],
  lastPage: ["Last page", "最后一页"],
  prompt: ["Request", "请求"],
  "sub-goal": ["Sub-goal", "子目标"],
  thought: ["Thought", "思考"],
  action: ["Action", "操作"],
  observation: ["Result", "结果"],
  conclusion: ["Answer", "结论"],
  pending: ["Pending", "待办"],
  "in-progress": ["In progress", "进行中"],
  completed: ["Completed", "已完成"],
  bug: ["Failed", "失败"],
  content: ["Content", "内容"],
  notes: ["Notes", "备注"],
  withheld: ["The owner has not published this.", "所有者未公开此内容。"],
  modelCall: ["Model call", "模型调用"],
  model: ["Model", "模型"],
  promptTokens: ["Prompt tokens", "输入 token"],
  completionTokens: ["Reply tokens", "输出 token"],
  totalTokens: ["Total tokens", "总 token"],
  rawInput: ["Request bytes", "请求字节"],
  cost: ["Cost", "费用"],
  latency: ["Latency", "延迟"],
  stopReason: ["Stop reason", "停止原因"],
  guard: ["Guard", "守卫"],
  verdict: ["What happened", "结果"],
  score: ["Risk score", "风险分"],
  allow: ["Allowed", "已放行"],
  review: ["Allowed, and noted", "已放行并记录"],
  confirm: ["Needed approval", "需要批准"],
  block: ["Judged unsafe", "判定为危险"],
  ran: ["Ran", "已执行"],
  blocked: ["Blocked", "已拦截"],
  held: ["Held for the owner", "已暂扣，待所有者批准"],
  denied: ["Denied", "已拒绝"],
  asked: ["Waiting for approval", "等待批准"],
  approved: ["Approved", "已批准"],
  observed: ["Ran: only observing", "已执行：仅观察模式"],
  compression: ["Compression", "压缩"],
  kept: ["What the model read", "模型看到的"],
  original: ["Original", "原文"],
  characters: ["characters", "字符"],
  savings: ["Net tokens saved, 30 days", "30 天净节省 token"],
  history: ["History steps", "历史精简"],
  retrieval: ["Retrievals", "取回"],
  ownPrompt: ["Chela's own text", "Chela 自身提示"],
  "cache-rewrite": ["Cache rewrites", "缓存重写"],
  spend: ["Spend today", "今日支出"],
  today: ["Today", "今天"],
  month: ["This month", "本月"],
  byDay: ["Spend by day, 30 days", "30 天每日支出"],
  highest: ["Highest day:", "单日最高："],
  foreground: ["Chats", "对话"],
  heartbeat: ["Heartbeats", "心跳"],
  cron: ["Cron jobs", "定时任务"],
  limit: ["Daily budget", "每日预算"],
  byConversation: ["By conversation, 30 days", "30 天，按对话"],
  byJob: ["By cron job, 30 days", "30 天，按定时任务"],
  unrecorded: ["not on the board", "未在看板上"],
  saved: ["Saved", "节省"],
  added: ["Chela added", "Chela 增加"],
  tokenUnit: ["tokens", "token"],
  tokens: ["Tokens", "Token"],
  unpriced: ["Calls without a price", "无定价的调用"],
  budgets: ["Budgets", "预算"],
  pressure: ["Context pressure", "上下文压力"],
  stops: ["Stopped calls", "被拦下的调用"],
  team: ["Team tasks", "团队任务"],
  none: ["None yet.", "暂无。"],
  off: ["This extension is off.", "该扩展未启用。"],
};

export let language: "en" | "zh" = (remembered("language") ?? navigator.language).startsWith("zh") ? "zh" : "en";

export const say = (key: string): string => WORDS[key]?.[language === "zh" ? 1 : 0] ?? key;

export function switchLanguage(): void {
  language = language === "zh" ? "en" : "zh";
  remembered("language", language);
}

export function translatePage(): void {
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  for (const element of document.querySelectorAll("[data-text]"))
    element.textContent = say(element.getAttribute("data-text") ?? "");
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element.matches("input")) element.setAttribute("placeholder", label);
  }
}

export const count = (number?: number): string | undefined => number?.toLocaleString(language);
export const counted = (number: number, word: string): string =>
  `${count(number)} ${say(number === 1 ? word : `${word}s`)}`;
export const dollars = (usd?: number): string | undefined =>
  usd === undefined ? undefined : `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

/** In tokens where the model has no price. */
export const amount = ({ tokens, costUsd }: Amount): string | undefined =>
  costUsd > 0 ? dollars(costUsd) : tokens > 0 ? `${count(tokens)} ${say("tokenUnit")}` : undefined;

export function duration(ms?: number): string | undefined {
  if (ms === undefined) return undefined;
  if (ms < 60_000) return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
  return ms < 6_000_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

export function dayOf(at: number, timeZone?: string): string {
  try {
    return new Date(at).toLocaleDateString(language, { month: "short", day: "numeric", timeZone });
  } catch {
    // The server too falls back to its own zone for a name that it does not know.
    return timeZone ? dayOf(at) : "";
  }
}

export function moment(at: number): string {
  const day =
    new Date(at).toDateString() === new Date().toDateString() ? {} : ({ month: "short", day: "numeric" } as const);
  return new Date(at).toLocaleString(language, { ...day, hour: "numeric", minute: "2-digit" });
}
