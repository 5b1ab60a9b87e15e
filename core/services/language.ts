import type { Scope } from "../contract/scope.ts";
import { type Language, languageOfText } from "../lib/text/language.ts";
import type { Sessions } from "./sessions.ts";
import { generalSettings } from "./settings/core-tables.ts";
import type { Settings } from "./settings/settings.ts";

/** The setting, else the language of the person's message. Cron jobs and commands have none, so there the owner's last. */
export function languageFor(settings: Settings, sessions: Sessions, scope: Scope): Language {
  const { language } = settings.get(generalSettings, scope);
  if (language !== "auto") return language;
  return (
    (scope.origin === "person" && languageOfText(scope.request)) || (sessions.ownerLanguage() === "zh" ? "zh" : "en")
  );
}
