import type { Cx, Language, Scope } from "../../../../core/sdk.ts";
import type { HistoryStep } from "../history/session.ts";
import { activeSession } from "../history/store.ts";

export const thousands = (tokens: number): string => `${(tokens / 1000).toFixed(tokens < 9950 ? 1 : 0)}k`;

export function noticeText({ kind, tokensBefore, tokensAfter, overflow }: HistoryStep, language: Language): string {
  const sizes = `${thousands(tokensBefore)} → ${thousands(tokensAfter)} tokens`;
  if (language === "zh")
    return `${overflow ? "模型拒绝了过长的请求。" : ""}Chela 已${kind === "prune" ? "精简旧的工具输出" : "压缩较早的对话"}（${sizes}），原文已存档。`;
  return `${overflow ? "The model refused a request as too long. " : ""}Chela ${kind === "prune" ? "pruned old tool output" : "compacted the earlier conversation"} (${sizes}). The originals are archived.`;
}

/** The notice that is owed, once. It waits for a person's turn. */
export function takeNotice(cx: Cx, scope: Scope): string | undefined {
  const session = activeSession(cx, scope.sessionKey);
  const step = session?.notice;
  if (!step || scope.origin !== "person") return undefined;
  session.notice = undefined;
  return noticeText(step, cx.language(scope));
}
