// What a finished call is evidence of.
import { basename } from "node:path";
import { clipLine, redactSecrets, shellParts } from "../../../../core/lib/index.ts";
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

const OUTPUT_CHARS = 20_000;
const LAUNCHER =
  /^(?:(?:sudo|env|time|nice|npx|bunx|timeout \S+|\w+=\S*|(?:uv|poetry|pipenv) run|(?:bundle|pnpm) exec|python[\d.]* -m) )+/;
const TASKS = String.raw`(?:npm|pnpm|yarn|bun|deno|make|just|mise|task|rake|go|cargo|dotnet|mvnw?|gradlew?|swift|mix|zig|flutter|bazel)(?: \S+){0,3}?`;
const KINDS: [Act | Check, RegExp][] = [
  [
    "tests",
    new RegExp(
      String.raw`^(?:${TASKS} test|(?:pytest|unittest|jest|vitest|mocha|rspec|phpunit|ctest|tox)\b|node .*--test\b)`,
    ),
  ],
  ["build", new RegExp(String.raw`^(?:${TASKS} (?:build|compile)|tsc\b|make$|cmake --build|ninja\b)`)],
  ["commit", /^git (?:-[cC] \S+ )*commit\b/],
  ["push", /^git (?:-[cC] \S+ )*push\b/],
  ["send", /^(?:mail|mailx|sendmail|msmtp|mutt|swaks)\b/],
  ["schedule", /^(?:crontab|at|systemd-run)(?: |$)/],
];
const READS =
  /^(?:cd|ls|cat|echo|printf|pwd|head|tail|grep|rg|wc|sort|uniq|cut|tr|diff|stat|date|sleep|true|which|git (?:status|log|diff|show|add))(?: |$)/;
const CHANGES_FILES = /^(?:rm|unlink|rmdir|mv|cp|mkdir|touch|chmod|tee|sed)(?: |$)/;
const TALLY = /\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?)\b|(?<=^[#ℹ] )fail [1-9]\d*|^(?:--- )?FAIL(?:ED)?\b/m;

function readCommand(deed: Deed, command: string, { failed, output, isRunning }: Ending): void {
  const commands = shellParts(command)?.commands.toSorted((a, b) => a.pos - b.pos) ?? [];
  deed.isOpaque = commands.length === 0;
  const lines = commands.map(({ name, args }) => [
    basename(name?.value ?? "true"),
    ...args.flatMap((arg) => (arg.type === "Word" ? arg.value : [])),
  ]);
  for (const [i, words] of lines.entries()) {
    const line = words.join(" ").slice(0, 400).replace(LAUNCHER, "");
    const [kind] = KINDS.find(([, pattern]) => pattern.test(line)) ?? [];
    if (kind === "tests") deed.tally = TALLY.exec(output.slice(-OUTPUT_CHARS))?.[0];
    if (kind) {
      // The exit status is the last command's.
      const isLast = i === lines.length - 1;
      const hasFailed = (kind === "tests" && deed.tally) || (failed && isLast && !output.includes("nothing to commit"));
      deed.tried[kind] = isRunning ? "unknown" : hasFailed ? "failed" : failed ? "unknown" : "passed";
    } else if (!READS.test(line) && !CHANGES_FILES.test(line)) deed.isOpaque = true;
    if (/^(?:rm|unlink) /.test(line) && !failed && !command.includes("||"))
      deed.deleted.push(
        ...line
          .split(" ")
          .slice(1)
          .filter((word) => !word.startsWith("-")),
      );
    deed.mayWrite ||= !READS.test(line) || command.includes(">");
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
