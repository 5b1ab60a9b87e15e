/** `*` stands for any text. Linear, because an agent may supply the pattern. */
export function matchesGlob(pattern: string, text: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return text === pattern;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** `TOOL`, or `TOOL(PATTERN)` for one of its commands or paths. */
function parse(pattern: string): { tool: string; inner?: string } {
  const [, tool = pattern, inner] = /^([^(]+)\((.*)\)$/s.exec(pattern.trim()) ?? [];
  return { tool: tool.toLowerCase().replace(/^bash$/, "exec"), inner: inner?.replace(/:\*$/, " *") };
}

function covers(pattern: string, tool: string, subject: string): boolean {
  const parsed = parse(pattern);
  const { inner } = parsed;
  // What is typed into a running shell is a command too.
  if (!matchesGlob(parsed.tool, tool.toLowerCase()) && !(inner && parsed.tool === "exec" && tool === "process"))
    return false;
  return inner === undefined || matchesGlob(inner, subject) || matchesGlob(inner, `${subject} `);
}

/** The first pattern that names the whole tool, or any of these commands or paths. */
export function findMatch(patterns: readonly string[], tool: string, subjects: readonly string[]): string | undefined {
  return patterns.find((pattern) =>
    (subjects.length > 0 ? subjects : [""]).some((subject) => covers(pattern, tool, subject)),
  );
}

export function namesTool(patterns: readonly string[], tool: string, { wholly }: { wholly: boolean }): boolean {
  return patterns
    .map(parse)
    .some((parsed) => matchesGlob(parsed.tool, tool.toLowerCase()) && !(wholly && parsed.inner !== undefined));
}
