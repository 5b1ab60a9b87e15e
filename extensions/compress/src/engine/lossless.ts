// biome-ignore-all lint/suspicious/noControlCharactersInRegex: terminal control codes are the subject here
import { minify, parseJson } from "../rows/json-tree.ts";

const ESCAPE = /\x1b(?:\[[0-9;?<=>]{0,60}[ -/]?[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|[()][A-Z0-9]|[78=>M])/g;
const TO_FIRST_COLUMN = /\x1b\[[01]?G/g;

/** The text without colour or a byte-order mark. A bare return may end a line or redraw it, so it is left in. */
export function clean(text: string): string {
  const shown = text.startsWith("\ufeff") ? text.slice(1) : text;
  const plain = shown.includes("\x1b") ? shown.replace(TO_FIRST_COLUMN, "\r").replace(ESCAPE, "") : shown;
  return plain.replaceAll("\r\n", "\n");
}

export function isBinary(text: string): boolean {
  const start = text.slice(0, 8000);
  return (start.match(/[\0-\x06\x0e-\x1a\ufffd]/g)?.length ?? 0) > start.length / 100;
}

/** Minifies JSON, and counts a line that repeats instead of repeating it. */
export function tighten(text: string): string {
  const tree = /^\s*[[{]/.test(text) && parseJson(text);
  if (tree) return minify(text, tree);
  const lines = text.split(/[\r\n]/);
  const out: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const start = at;
    while (lines[at] === lines[start]) at++;
    if (at - start > 3 && lines[start]) out.push(`${lines[start]} [×${at - start}]`);
    else for (let each = start; each < at; each++) out.push(lines[start] as string);
  }
  return out.join("\n");
}
