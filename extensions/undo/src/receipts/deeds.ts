// What a finished call is evidence of.
import { clipLine, failedTestsIn, redactSecrets, simpleCommands } from "../../../../core/lib/index.ts";
import type { CallFacts } from "../../../../core/sdk.ts";
import type { Act, Check } from "./claims.ts";

export interface Deed {
  /** The command or tool, short and without secrets. */
  label: string;
  /** What it tried, and how that ended. */
  tried: Partial<Record<Act | Check, "passed" | "failed" | "unknown">>;
  /** The runner's own count, such as "3 failed". */
  tally?: string;
  wrote: string[];
  deleted: string[];
  /** It may have done anything: a script, a subagent, an unknown tool. */
  isOpaque: boolean;
  /** It may have changed files that it does not name. */
  mayWrite: boolean;
}

export interface Ending {
  failed: boolean;
  output: string;
  isRunning?: boolean;
}

function readCommand(deed: Deed, command: string, { failed, output, isRunning }: Ending): void {
  const lines = simpleCommands(command);
  deed.isOpaque = lines.length === 0;
  for (const [i, { line, purpose: kind, effect }] of lines.entries()) {
    if (kind === "tests") deed.tally = failedTestsIn(output);
    if (kind) {
      // The exit status is the last command's.
      const isLast = i === lines.length - 1;
      const hasFailed = (kind === "tests" && deed.tally) || (failed && isLast && !output.includes("nothing to commit"));
      deed.tried[kind] = isRunning ? "unknown" : hasFailed ? "failed" : failed ? "unknown" : "passed";
    } else if (!effect) deed.isOpaque = true;
    if (/^(?:rm|unlink) /.test(line) && !failed && !command.includes("||"))
      deed.deleted.push(
        ...line
          .split(" ")
          .slice(1)
          .filter((word) => !word.startsWith("-")),
      );
    deed.mayWrite ||= effect !== "reads" || command.includes(">");
  }
}

export function deedOf(call: CallFacts & { tool: string }, ending: Ending): Deed {
  const { kind, tool, command = "", paths } = call;
  const label = clipLine(redactSecrets(command.slice(0, 2000) || tool), 80);
  const deed: Deed = { label, tried: {}, wrote: [], deleted: [], isOpaque: false, mayWrite: false };
  if (kind === "shell") readCommand(deed, command, ending);
  else if (kind === "write") {
    deed.wrote = ending.failed ? [] : paths;
    // A patch can delete and move too.
    deed.mayWrite = call.writes === "patch" && !ending.failed;
  } else deed.isOpaque = !["read", "list", "fetch", "lookup", "catalog", "plan"].includes(kind);
  deed.mayWrite ||= deed.isOpaque;
  return deed;
}
