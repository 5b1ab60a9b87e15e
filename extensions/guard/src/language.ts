import { clipLine } from "../../../core/lib/index.ts";
import { type Cx, type Language, languageOf, type Scope } from "../../../core/sdk.ts";
import { readState, writeState } from "./store.ts";

/** Cron jobs, subagents and slash commands carry no words of the owner's, so the last ones are remembered. */
function ownerLanguage(cx: Cx<"db">, scope: Scope): Language {
  const remembered = readState(cx, "gateway", "language");
  const sample = scope.isOwner && scope.request !== "" ? scope.request : remembered === "zh" ? "中文" : remembered;
  return languageOf(cx, scope, sample);
}

export async function rememberLanguage(cx: Cx<"db">, scope: Scope): Promise<void> {
  if (!scope.isOwner || scope.incognito || scope.request.length < 4) return;
  const language = languageOf(cx, scope);
  if (language !== readState(cx, "gateway", "language")) await writeState(cx, "gateway", "language", language);
}

/** Picks the owner's wording. */
export function speaker(cx: Cx<"db">, scope: Scope): (en: string, zh: string) => string {
  const language = ownerLanguage(cx, scope);
  return (en, zh) => (language === "zh" ? zh : en);
}

/** A model's text stays text in a chat that renders Markdown. */
export const literal = (text: string): string => `\`${clipLine(text, 500).replaceAll("`", "ˋ")}\``;
