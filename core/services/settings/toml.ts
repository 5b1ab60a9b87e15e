import { parse, TomlError } from "smol-toml";

const MAX_DEPTH = 16;
const MAX_LIST_LINES = 100;
const KEY_PART = String.raw`(?:[\w-]+|"[^"]*"|'[^']*')`;
const KEY = String.raw`${KEY_PART}(?:\s*\.\s*${KEY_PART})*`;
const HEADER = new RegExp(String.raw`^\s*\[\[?\s*(${KEY})\s*\]`);
const ASSIGNMENT = new RegExp(String.raw`^\s*(${KEY})\s*=`);

export const BACKSLASH_ADVICE =
  "a backslash in double quotes starts an escape. Write a Windows path in single quotes, as in 'C:\\data', or with forward slashes";

export class TomlProblem extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

/** Throws a `TomlProblem` that names the cause. It never quotes the line, which may hold a secret. */
export function parseToml(text: string): Record<string, unknown> {
  try {
    return parse(text, { maxDepth: MAX_DEPTH });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = (error.message.split("\n")[0] as string).replace(/^Invalid TOML document: /, "");
    if (reason.includes("escape")) throw new TomlProblem(error.line, BACKSLASH_ADVICE);
    // Curly quotes and full-width signs look right to whoever typed them, so the character is named.
    const code = text.split("\n")[error.line - 1]?.codePointAt(error.column - 1) ?? 0;
    const name = `${String.fromCodePoint(code)} (U+${code.toString(16).toUpperCase().padStart(4, "0")})`;
    const odd = `: ${name} is not ASCII, as quotes, signs, spaces and unquoted names must be`;
    throw new TomlProblem(error.line, code > 127 ? reason + odd : reason);
  }
}

/** Finds the line of a key, which the parser does not keep. A key in an inline table gets the table's line. */
export function lineFinder(text: string): (path: readonly string[]) => number | undefined {
  const partsOf = (key: string): string[] =>
    (key.match(new RegExp(KEY_PART, "g")) ?? []).map((part) => part.replace(/^["']|["']$/g, ""));
  const lines = new Map<string, number>();
  let table: string[] = [];
  let inLongString = false;
  for (const [index, line] of text.split("\n").entries()) {
    const header = inLongString ? undefined : HEADER.exec(line)?.[1];
    const key = inLongString ? undefined : ASSIGNMENT.exec(line)?.[1];
    if (header) table = partsOf(header);
    const path = header ? table : key ? [...table, ...partsOf(key)] : [];
    for (let length = 1; length <= Math.min(path.length, MAX_DEPTH); length++) {
      const name = path.slice(0, length).join("\n");
      if (!lines.has(name)) lines.set(name, index + 1);
    }
    if (!line.trimStart().startsWith("#") && (line.match(/"""|'''/g)?.length ?? 0) % 2 === 1)
      inLongString = !inLongString;
  }
  return (path) =>
    path
      .slice(0, MAX_DEPTH)
      .reduce<number | undefined>((found, _, i) => lines.get(path.slice(0, i + 1).join("\n")) ?? found, undefined);
}

/** Reads each assignment of a broken file by itself, as it was probably meant. Those that make no sense are left out. */
export function salvageToml(text: string): { data: Record<string, unknown>; line: number }[] {
  const lines = text
    .normalize("NFKC")
    .replace(/[“”„«»「」]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[\u200b\ufeff]/g, "")
    .split(/\r\n?|\n/);
  let header = "";
  return lines.flatMap((line, i) => {
    const table = /^\s*\[+([^\]#]+)\]*\s*(?:#.*)?$/.exec(line)?.[1];
    if (table) header = `[${table}]`;
    const [, key, value = ""] = /^([^=:#]+)[=:]([^#]*)/.exec(line) ?? [];
    if (table || !key) return [];
    const wholeList = /^[^\]]*\]/.exec(lines.slice(i, i + MAX_LIST_LINES).join("\n"))?.[0] ?? line;
    const bare = value.replace(/^[\s"'$]+|[\s"',;]+$/g, "");
    for (const guess of [line, wholeList, `${key} = ${bare}`, `${key} = "${bare}"`]) {
      try {
        return { data: parse(`${header}\n${guess}`, { maxDepth: MAX_DEPTH }), line: i + 1 };
      } catch {
        // The file's fault has been reported already.
      }
    }
    return [];
  });
}
