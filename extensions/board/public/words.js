import { remembered } from "./dom.js";

/** Each entry is English, then Chinese. */
const WORDS = {
  board: ["Task board", "任务看板"],
  conversations: ["Conversations", "对话"],
  overview: ["Overview", "总览"],
  language: ["切换到中文", "Switch to English"],
  otherLanguage: ["中文", "EN"],
  theme: ["Light or dark", "浅色或深色"],
  search: ["Search", "搜索"],
  noMatch: ["No match", "无结果"],
  zoomIn: ["Zoom in", "放大"],
  zoomOut: ["Zoom out", "缩小"],
  fit: ["Fit", "全览"],
  follow: ["Follow", "跟随"],
  graph: ["Task graph", "任务图"],
  keys: ["Arrows move · Enter opens · Space folds · / searches", "方向键移动 · 回车查看 · 空格折叠 · / 搜索"],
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
  nodes: ["nodes", "个节点"],
  prompt: ["Request", "请求"],
  "sub-goal": ["Sub-goal", "子目标"],
  thought: ["Thought", "思考"],
  action: ["Action", "操作"],
  observation: ["Result", "结果"],
  conclusion: ["Answer", "结论"],
  pending: ["Pending", "待办"],
  "in-progress": ["In progress", "进行中"],
  completed: ["Completed", "已完成"],
  bug: ["Bug", "异常"],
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
  verdict: ["Verdict", "判定"],
  score: ["Risk score", "风险分"],
  allow: ["Allow", "放行"],
  review: ["Review", "留意"],
  confirm: ["Confirm", "需确认"],
  block: ["Block", "拦截"],
  compression: ["Compression", "压缩"],
  kept: ["What the model read", "模型看到的"],
  original: ["Original", "原文"],
  characters: ["characters", "字符"],
  savings: ["Net tokens saved, 30 days", "30 天净节省 token"],
  history: ["History steps", "历史精简"],
  retrieval: ["Retrievals", "取回"],
  ownPrompt: ["Chela's own text", "Chela 自身提示"],
  "cache-rewrite": ["Cache rewrites", "缓存重写"],
  spend: ["Spend, 24 hours", "24 小时支出"],
  month: ["30 days", "30 天"],
  tokens: ["Tokens", "Token"],
  unpriced: ["Calls without a price", "无定价的调用"],
  budgets: ["Budgets", "预算"],
  pressure: ["Context pressure", "上下文压力"],
  decisions: ["Recent guard decisions", "最近的守卫判定"],
  team: ["Team tasks", "团队任务"],
  none: ["None yet.", "暂无。"],
  off: ["This extension is off.", "该扩展未启用。"],
};

export let language = remembered("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const say = (key) => WORDS[key]?.[language === "zh" ? 1 : 0] ?? key;

export function switchLanguage() {
  language = remembered("language", language === "zh" ? "en" : "zh");
}

export function translatePage() {
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = say(element.dataset.text);
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.dataset.label));
    if (element.matches("input")) element.placeholder = say(element.dataset.label);
  }
}

export const count = (number) => number?.toLocaleString(language);
export const dollars = (usd) => (usd === undefined ? undefined : `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`);
export const duration = (ms) =>
  ms === undefined ? undefined : ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

export function moment(at) {
  const day = new Date(at).toDateString() === new Date().toDateString() ? {} : { month: "short", day: "numeric" };
  return new Date(at).toLocaleString(language, { ...day, hour: "numeric", minute: "2-digit" });
}
