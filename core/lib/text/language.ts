export type Language = "en" | "zh";
/** Picks the wording that the reader understands. */
export type Speaker = (en: string, zh: string) => string;

/** Nothing for words that tell too little, such as "ok" or a command. */
export function languageOfText(text: string): Language | undefined {
  const start = text.slice(0, 2000);
  const han = start.match(/\p{sc=Han}/gu)?.length ?? 0;
  const latinWords = start.match(/[A-Za-z]+/g)?.length ?? 0;
  if (han > latinWords / 2 && !/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(start)) return "zh";
  return start.length < 4 || start.startsWith("/") ? undefined : "en";
}
