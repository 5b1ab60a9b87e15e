import { PATTERNS } from "./patterns.ts";

/** In the order in which they are tried. `failure` is a failed test. */
export const ROLES = ["pass", "frame", "verdict", "failure", "error", "step"] as const;
export type Role = (typeof ROLES)[number] | "blank" | "plain";

const READ_CHARS = 300;
const JOINED = new Map(
  Object.entries(PATTERNS).map(([name, rows]) => [name, new RegExp(rows.map((row) => row[1].source).join("|"))]),
);

export function matches(name: keyof typeof PATTERNS, line: string): boolean {
  return (JOINED.get(name) as RegExp).test(line.slice(0, READ_CHARS));
}

/** Whether only a program would have printed this line. */
export function isLogLine(line: string): boolean {
  if (matches("pass", line) || matches("frame", line) || matches("step", line)) return true;
  const isSource = /^\s*(?:#(?!\d)|\*|\/[/*])/.test(line) || (/[;{(,]$/.test(line) && !/^\W?\d/.test(line));
  return !isSource && (matches("record", line) || matches("output", line));
}

export function roleOf(line: string): Role {
  if (!/[^\s|│=_*#─━⎯-]/.test(line)) return "blank";
  // A service that logs `3 failed` has not ended a run.
  const isStamped = /^\W{0,2}\d/.test(line) && matches("record", line);
  return (
    ROLES.find((role) => !(isStamped && (role === "verdict" || role === "failure")) && matches(role, line)) ?? "plain"
  );
}
