/** Moves a cut back by one when it would split a surrogate pair, which some providers refuse. */
export function safeCut(text: string, at: number): number {
  const code = text.charCodeAt(at - 1);
  return code >= 0xd800 && code <= 0xdbff && at < text.length ? at - 1 : at;
}

/** At most `limit` characters, ending in an ellipsis when something was cut. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, safeCut(text, Math.max(0, limit - 1)))}…`;
}

/** The same on one line. */
export function clipLine(text: string, limit: number): string {
  return clip(
    text
      .slice(0, safeCut(text, limit * 8))
      .replace(/\s+/g, " ")
      .trim(),
    limit,
  );
}

/** Someone's text stays text in a chat that renders Markdown. */
export const literal = (text: string): string => `\`${clipLine(text, 500).replaceAll("`", "ˋ")}\``;
