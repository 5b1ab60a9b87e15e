import type { Scope } from "../contract/scope.ts";
import { generalSettings } from "./settings/core-tables.ts";
import type { Settings } from "./settings/settings.ts";

export type Language = "en" | "zh";

/** The language to address people in: the setting, else that of `sample`, which defaults to the current request. */
export function languageOf(
  { settings }: { settings: Settings },
  scope: Scope,
  sample: string = scope.request,
): Language {
  const { language } = settings.get(generalSettings, scope);
  if (language !== "auto") return language;
  const start = sample.slice(0, 2000);
  const han = start.match(/\p{sc=Han}/gu)?.length ?? 0;
  const latinWords = start.match(/[A-Za-z]+/g)?.length ?? 0;
  return han > latinWords / 2 && !/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(start) ? "zh" : "en";
}
