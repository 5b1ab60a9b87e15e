import { type Command, parse, type Statement } from "unbash";

/** Each level of nesting repeats its text, so this bounds depth as well as size. */
const MAX_CHARS = 2_000_000;

export interface ShellParts {
  /** Every simple command, outer ones first. */
  commands: Command[];
  statements: Statement[];
}

/** What a POSIX script runs, at any depth. Nothing comes back for one that is too large or too deep to walk. */
export function shellParts(script: string): ShellParts | undefined {
  const parts: ShellParts = { commands: [], statements: [] };
  let seen = 0;
  try {
    // The parser's nodes have lazy members, which only serializing them reaches.
    JSON.stringify(parse(script), function (this: Record<string, unknown>, key, value) {
      seen += typeof value === "string" ? value.length : 10;
      if (seen > MAX_CHARS) throw new RangeError("too large");
      if (value?.type === "Command") parts.commands.push(this[key] as Command);
      if (value?.type === "Statement") parts.statements.push(this[key] as Statement);
      return value;
    });
  } catch {
    return undefined;
  }
  return parts;
}
