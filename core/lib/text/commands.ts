// What a shell command is for, as far as its words say.
import { basename } from "node:path";
import { LRUCache } from "lru-cache";
import { processWide } from "../process-wide.ts";
import { shellParts } from "./shell.ts";

export type Purpose = "tests" | "build" | "commit" | "push" | "send" | "schedule";

const LAUNCHER =
  /^(?:(?:sudo|env|time|nice|npx|bunx|timeout \S+|\w+=\S*|(?:uv|poetry|pipenv) run|(?:bundle|pnpm) exec|python[\d.]* -m) )+/;
const TASKS = String.raw`(?:npm|pnpm|yarn|bun|deno|make|just|mise|task|rake|go|cargo|dotnet|mvnw?|gradlew?|swift|mix|zig|flutter|bazel)(?: \S+){0,3}?`;
const PURPOSES: [Purpose, RegExp][] = [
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
const FAILED_TESTS =
  /\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?)\b|(?<=^[#ℹ] )fail [1-9]\d*|^(?:--- )?FAIL(?:ED)?\b/m;
const OUTPUT_CHARS = 20_000;
const REMEMBERED = { max: 500, maxSize: 1_000_000 };

export interface SimpleCommand {
  /** Its words, without a launcher such as `npx` or `sudo`. */
  line: string;
  purpose?: Purpose;
  /** For the everyday programs: whether it only looks, or handles files. */
  effect?: "reads" | "files";
  /** Where it ends in the script. */
  end: number;
}

/** In the order in which they are written. A script is asked about before it runs, after, and when it leaves the view. */
export function simpleCommands(script: string): readonly SimpleCommand[] {
  const known = processWide("simpleCommands", () => new LRUCache<string, SimpleCommand[]>(REMEMBERED));
  const commands = known.get(script) ?? commandsIn(script);
  known.set(script, commands, { size: script.length + 1 });
  return commands;
}

function commandsIn(script: string): SimpleCommand[] {
  const commands = shellParts(script)?.commands.toSorted((a, b) => a.pos - b.pos) ?? [];
  return commands.map(({ name, args, end }) => {
    const words = [basename(name?.value ?? "true"), ...args.flatMap((arg) => (arg.type === "Word" ? arg.value : []))];
    const line = words.join(" ").slice(0, 400).replace(LAUNCHER, "");
    const effect = READS.test(line) ? "reads" : CHANGES_FILES.test(line) ? "files" : undefined;
    return { line, end, effect, purpose: PURPOSES.find(([, pattern]) => pattern.test(line))?.[0] };
  });
}

/** A test runner's own word that some failed, such as "3 failed". A pipe hides its exit status, and not this. */
export const failedTestsIn = (output: string): string | undefined =>
  FAILED_TESTS.exec(output.slice(-OUTPUT_CHARS))?.[0];
