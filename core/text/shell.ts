import { type Command, parse, type Statement } from "unbash";

export interface ShellParts {
  /** Every simple command, outer ones first. */
  commands: Command[];
  statements: Statement[];
}

/** What a POSIX script runs, at any depth. Nothing comes back for one that is nested too deeply to walk. */
export function shellParts(script: string): ShellParts | undefined {
  const parts: ShellParts = { commands: [], statements: [] };
  try {
    // The parser's nodes have lazy members, which only serializing them reaches.
    JSON.stringify(parse(script), function (this: Record<string, unknown>, key, value) {
      if (value?.type === "Command") parts.commands.push(this[key] as Command);
      if (value?.type === "Statement") parts.statements.push(this[key] as Statement);
      return value;
    });
  } catch {
    return undefined;
  }
  return parts;
}
