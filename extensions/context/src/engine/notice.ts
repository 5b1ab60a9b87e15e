import { type Cx, type Language, languageOf, type Scope, WEB_CHAT } from "../../../../core/sdk.ts";
import type { HistoryStep } from "../history/session.ts";
import { activeSession } from "../history/store.ts";

export const thousands = (tokens: number): string => `${(tokens / 1000).toFixed(tokens < 9950 ? 1 : 0)}k`;

export function noticeText({ kind, tokensBefore, tokensAfter }: HistoryStep, language: Language): string {
  const sizes = `${thousands(tokensBefore)} → ${thousands(tokensAfter)} tokens`;
  if (language === "zh")
    return `Chela 已${kind === "prune" ? "精简旧的工具输出" : "压缩较早的对话"}（${sizes}），原文已存档。`;
  return `Chela ${kind === "prune" ? "pruned old tool output" : "compacted the earlier conversation"} (${sizes}). The originals are archived.`;
}

/** The notice that is owed, once. It waits for a person's turn. */
export function takeNotice(cx: Cx, scope: Scope): string | undefined {
  const session = activeSession(cx, scope.sessionKey);
  const step = session?.notice;
  if (!step || scope.origin !== "person") return undefined;
  session.notice = undefined;
  return noticeText(step, languageOf(cx, scope));
}

/** On a channel the notice rides under the turn's reply. Web chat shows the stored reply instead of this one. */
export function appendNotice<Payload extends { text?: string }>(
  cx: Cx<"sessions">,
  { payload, kind, channel, sessionKey }: { payload: Payload; kind: string; channel?: string; sessionKey?: string },
): { payload: Payload } | undefined {
  if (kind !== "final" || !sessionKey || !payload.text?.trim() || channel === WEB_CHAT) return undefined;
  const notice = takeNotice(cx, cx.sessions.get(sessionKey));
  return notice ? { payload: { ...payload, text: `${payload.text}\n\n${notice}` } } : undefined;
}
