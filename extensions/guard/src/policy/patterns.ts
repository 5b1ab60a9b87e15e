import { matchesWildcard } from "../../../../core/lib/index.ts";
import type { DescribedCall } from "../../../../core/sdk.ts";

export type NamedTool = Pick<DescribedCall, "tool" | "kind">;

/** How a pattern may spell the shell, whatever the host calls it. */
const SHELL = /^(?:exec|bash)$/;

/** `TOOL`, or `TOOL(PATTERN)` for one of its commands or paths. */
function parse(pattern: string): { name: string; inner?: string } {
  const [, name = pattern, inner] = /^([^(]+)\((.*)\)$/s.exec(pattern.trim()) ?? [];
  return { name: name.toLowerCase(), inner: inner?.replace(/:\*$/, " *") };
}

function isNamed(name: string, { tool, kind }: NamedTool): boolean {
  return matchesWildcard(name, tool.toLowerCase()) || (kind === "shell" && SHELL.test(name));
}

function covers(pattern: string, tool: NamedTool, subject: string): boolean {
  const { name, inner } = parse(pattern);
  // What is typed into a running shell is a command too.
  if (!isNamed(name, tool) && !(inner && SHELL.test(name) && tool.kind === "process")) return false;
  return inner === undefined || matchesWildcard(inner, subject) || matchesWildcard(inner, `${subject} `);
}

/** The first pattern that names the whole tool, or any of these commands or paths. */
export function findMatch(
  patterns: readonly string[],
  tool: NamedTool,
  subjects: readonly string[],
): string | undefined {
  return patterns.find((pattern) =>
    (subjects.length > 0 ? subjects : [""]).some((subject) => covers(pattern, tool, subject)),
  );
}

export function namesTool(patterns: readonly string[], tool: NamedTool, { wholly }: { wholly: boolean }): boolean {
  return patterns.map(parse).some(({ name, inner }) => isNamed(name, tool) && !(wholly && inner !== undefined));
}
