import { fact } from "../graph/facts.ts";
import { addDraft, addProblem, linesOf, type Parsed } from "./parsed.ts";

const ASSIGNMENT = /^(?:export\s+)?([A-Za-z_][\w.-]{0,199})\s*=\s*(.*)$/s;
/** The last line of a wrapped base64 value looks like a key with nothing after it. */
const BASE64_TAIL = /^(?=.*[a-z])(?=.*[A-Z0-9])[A-Za-z0-9]+==?$/;

/** The key names of a dotenv file. No value is kept or quoted in a message: any of them may be a secret. */
export function parseDotenv(text: string, name: string): Parsed {
  const parsed: Parsed = { drafts: [], problems: [] };
  const lines = linesOf(text);
  const unclosed = new Set<string>();
  const lineWith = (end: string, from: number): number => {
    for (let at = from; at < lines.length && !unclosed.has(end); at++)
      if (lines[at]?.replace(/\\./g, "").includes(end)) return at;
    unclosed.add(end);
    return -1;
  };
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i]?.trim() ?? "";
    if (line === "" || line.startsWith("#")) continue;
    const [, key, value = ""] = (!BASE64_TAIL.test(line) && ASSIGNMENT.exec(line)) || [];
    if (!key) {
      addProblem(parsed, i, "not KEY=value");
      continue;
    }
    addDraft(parsed, { ...fact(name, "defines", key), subjectType: "file", targetType: "variable" });
    const end = /^["'`]/.exec(value)?.[0] ?? (value.startsWith("-----BEGIN") ? "-----END" : undefined);
    if (
      !end ||
      value
        .slice(1)
        .replace(end === '"' ? /\\./g : /^/, "")
        .includes(end)
    )
      continue;
    const last = lineWith(end, i + 1);
    if (last < 0) addProblem(parsed, i, `the value of ${key} is never closed`);
    else i = last;
  }
  return parsed;
}
