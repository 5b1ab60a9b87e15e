import type { App } from "../../../core/runtime/runtime.ts";
import type { Scope } from "../../../core/contract/scope.ts";
import { type Language, languageOf } from "../../../core/services/language.ts";
import { readState, writeState } from "./store.ts";

/** Cron jobs, subagents and slash commands carry no words of the owner's, so the last ones are remembered. */
function ownerLanguage(app: App, scope: Scope): Language {
  const remembered = readState(app, "gateway", "language");
  const sample = scope.isOwner && scope.request !== "" ? scope.request : remembered === "zh" ? "中文" : remembered;
  return languageOf(app, scope, sample);
}

export async function rememberLanguage(app: App, scope: Scope): Promise<void> {
  if (!scope.isOwner || scope.incognito || scope.request.length < 4) return;
  const language = languageOf(app, scope);
  if (language !== readState(app, "gateway", "language")) await writeState(app, "gateway", "language", language);
}

/** Picks the owner's wording. */
export function speaker(app: App, scope: Scope): (en: string, zh: string) => string {
  const language = ownerLanguage(app, scope);
  return (en, zh) => (language === "zh" ? zh : en);
}
