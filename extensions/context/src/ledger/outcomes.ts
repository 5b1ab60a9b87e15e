// What failed, what worked, and how the tests stand.
import {
  asRecord,
  asString,
  clipLine,
  failedTestsIn,
  type SimpleCommand,
  simpleCommands,
} from "../../../../core/lib/index.ts";
import { kindOf, labelOf } from "../history/calls.ts";
import type { Output } from "../history/entries.ts";
import { hasFailed, wordsOf } from "../history/messages.ts";
import type { ErrorRecord, Ledger } from "./ledger.ts";

const MAX = { errors: 12, tried: 12, worked: 24, running: 10 };
/** A failure that nothing has answered for this many entries has been left behind. */
const ERROR_LIFE_ENTRIES = 60;
const ERROR_LINE = /error|fail|fatal|panic|exception|denied|not found|cannot|✗|错误|失败/i;
const NO_ERRORS = /\b(?:0|no|without) (?:errors?|fail\w*)|\b(?:errors?|fail\w*):? 0\b/gi;
const PASSED_TESTS = /\b\d+ (?:tests? )?(?:passed|passing)\b|^[#ℹ] pass \d+|^(?:ok|OK|PASS)\b|test result: ok/;
/** Other options leave a command the same one. */
const DOES_NOTHING = /^(?:--(?:version|help|dry-run|collect-only|list\w*)|-h)$/;
const LOOKS =
  /^(?:find|fd|ag|awk|jq|less|tree|du|sed -n|test|\[|export|source|\.|set|type|file|xargs|git (?:grep|branch|blame|ls-files))(?: |$)/;
const CHECKS = /\b(?:lint|check|typecheck|vet|clippy|mypy|ruff|eslint)\b/;
const IN = " @";

const onlyLooks = ({ effect, line }: SimpleCommand): boolean => effect === "reads" || LOOKS.test(line);

export function mayChangeFiles(command: string): boolean {
  const commands = simpleCommands(command);
  const redirects = />(?!&|\s*\/dev\/null)/.test(command.replace(/"[^"]*"|'[^']*'/g, ""));
  return (
    redirects ||
    /\b(?:xargs|find .* -(?:exec|delete))\b/.test(command) ||
    commands.some((each) => !onlyLooks(each) && each.purpose !== "tests")
  );
}

/** What a script is run for: not the programs that only look, nor those that handle files on the way to another. */
function mainParts(command: string): (SimpleCommand & { topic: string })[] {
  const commands = simpleCommands(command);
  const acting = commands.filter((each) => !onlyLooks(each));
  const main = acting.some(({ effect }) => !effect) ? acting.filter(({ effect }) => !effect) : acting;
  return main.map((each) => {
    const folder = commands.findLast(({ line, end }) => line.startsWith("cd ") && end < each.end)?.line.slice(3);
    // A message or a program on the command line differs from one try to the next.
    const bare = each.line
      .replace(/ -(?:[ce]|\w*m) [\s\S]*/, "")
      .replace(/^(python|pip)[\d.]+/, "$1")
      .replace(/^(npm|pnpm|yarn|bun) run /, "$1 ");
    const words = bare.split(/\s+/).filter((word) => !word.startsWith("-") || DOES_NOTHING.test(word));
    // An editor's script changes too, and its file does not.
    const topic = each.effect ? `${words[0]} ${words.at(-1)}` : words.slice(0, 8).join(" ");
    return { ...each, topic: folder ? `${topic}${IN}${folder}` : topic };
  });
}

/** The same again, or in the right folder this time, or a test run of which the failed one was a part. */
function answers(passed: string, failed: string, isTests: boolean): boolean {
  const [[what = "", where], [failedWhat = "", failedWhere]] = [passed.split(IN), failed.split(IN)];
  if (failedWhere !== undefined && where !== failedWhere) return false;
  const isWider = isTests && !/^make$/.test(what) && failedWhat.startsWith(`${what} `);
  return what === failedWhat || isWider;
}

function resolve(ledger: Ledger, topic: string, isTests = false): void {
  ledger.errors = ledger.errors.flatMap((error) => {
    const done = error.topics?.filter((each) => answers(topic, each, isTests)) ?? [];
    if (done.length === 0) return error;
    const topics = error.topics?.filter((each) => !done.includes(each)) ?? [];
    const passed = [...(error.passed ?? []), ...done.map((each) => each.split(IN)[0] as string)];
    return topics.length > 0 ? { ...error, topics, passed } : [];
  });
}

function excerptOf(output: string): string {
  const lines = output.split("\n").filter((line) => line.trim());
  const telling = lines.filter((line) => ERROR_LINE.test(line));
  return (telling.length > 0 ? telling.slice(0, 5) : lines.slice(-4)).map((line) => clipLine(line, 200)).join("\n");
}

function fail(ledger: Ledger, error: Omit<ErrorRecord, "at">): void {
  // A block says nothing of how the command fared before.
  const isSame = (old: ErrorRecord): boolean =>
    `${old.topics}` === `${error.topics}` && (old.isBlocked === true || !error.isBlocked);
  ledger.errors = [...ledger.errors.filter((old) => !isSame(old)), { ...error, at: ledger.clock }];
}

function noteCommand(ledger: Ledger, command: string, { result }: Output): void {
  const { status, sessionId } = asRecord(result.details);
  const [output, parts, label] = [wordsOf(result), mainParts(command), `exec: ${clipLine(command, 160)}`];
  const topics = parts.map(({ topic }) => topic);
  if (status === "blocked") {
    fail(ledger, {
      label,
      topics: topics.length > 0 ? topics : [label],
      isBlocked: true,
      excerpt: clipLine(output, 300),
    });
    return;
  }
  resolve(ledger, label);
  const tests = parts.findLast(
    ({ purpose, line }) => purpose === "tests" && !line.split(" ").some((word) => DOES_NOTHING.test(word)),
  );
  const run = { command: clipLine(command, 200), time: Number(result.timestamp) || 0 };
  if (status === "running") {
    const id = String(sessionId);
    ledger.running = [...ledger.running.filter(([other]) => other !== id), [id, command] as [string, string]].slice(
      -MAX.running,
    );
    if (tests) ledger.lastTests = { ...run, outcome: "still running" };
    return;
  }

  // After a pipe, a `;` or a `||`, the exit status is another program's.
  const isHidden = ({ end }: SimpleCommand): boolean =>
    /[|;\n]\s*\S/.test(
      command
        .slice(end)
        .replace(/"[^"]*"|'[^']*'/g, "")
        .replace(/<<[\s\S]*/, ""),
    );
  const hasErrors = ERROR_LINE.test(output.replace(NO_ERRORS, ""));
  const tally = output.split("\n").findLast((line) => failedTestsIn(line) || PASSED_TESTS.test(line));
  const failedTests = !!tests && !!failedTestsIn(output);
  const failed = hasFailed(result) || failedTests;
  const passed = failed ? [] : parts.filter((part) => !isHidden(part) || !hasErrors || (part === tests && tally));
  if (tests) {
    const isAlone = parts.length === 1 && !isHidden(tests);
    const outcome =
      failedTests || (failed && isAlone)
        ? "failed"
        : passed.includes(tests) && (tally || !isHidden(tests))
          ? "passed"
          : "ended, with no clear result";
    ledger.lastTests = { ...run, outcome, tally: tally && clipLine(tally, 120) };
  }
  for (const part of passed) resolve(ledger, part.topic, part === tests);
  // A search that finds nothing exits with 1, and that is no error.
  if (parts.length === 0) return;
  const isCheck = parts.some(({ purpose, line }) => purpose === "tests" || purpose === "build" || CHECKS.test(line));
  if (failed) fail(ledger, { label, topics, isCheck, excerpt: excerptOf(output) });
  const isWorthKeeping = command.length <= 200 && parts.some(({ effect, line }) => !effect && !line.startsWith("git "));
  if (passed.length < parts.length || !isWorthKeeping) return;
  const others = ledger.worked.filter((each) => each.topics !== `${topics}`);
  ledger.worked = [...others, { command: clipLine(command, 200), topics: `${topics}`, isCheck }];
}

/** A tool is retried with other arguments, but not for another page, person or file. */
function topicsOf({ call }: Output): string[] {
  if (call.kind === "write") return call.paths.length > 0 ? call.paths.map((path) => `write ${path}`) : [call.name];
  const { action, url, to, target, path } = call.args;
  const tool = [call.kind === "script" ? "script" : call.name, asString(action)].filter(Boolean).join(" ");
  const subject = asString(url ?? to ?? target ?? path);
  return subject ? [`${tool} ${subject}`, tool] : [tool];
}

export function noteOutcome(ledger: Ledger, output: Output): void {
  const { call, result } = output;
  if (call.kind === "shell") noteCommand(ledger, call.command ?? "", output);
  else if (call.kind === "process") {
    const started = ledger.running.find(([id]) => id === call.args.sessionId);
    if (!started || asRecord(result.details).exitCode === undefined) return;
    ledger.running = ledger.running.filter((each) => each !== started);
    const before = ledger.lastTests;
    noteCommand(ledger, started[1], output);
    // It tested the files as they were when it began.
    if (before?.outcome === "still running" && ledger.lastTests)
      Object.assign(ledger.lastTests, { time: before.time, since: before.since });
  } else if (!hasFailed(result)) for (const topic of topicsOf(output)) resolve(ledger, topic);
  else {
    const isBlocked = asRecord(result.details).status === "blocked";
    // Looking for what is not there leaves nothing to mend.
    if (!isBlocked && (["read", "list", "catalog"].includes(call.kind) || kindOf(call) === "search")) return;
    const topics = call.kind === "write" ? topicsOf(output) : topicsOf(output).slice(0, 1);
    const excerpt = isBlocked ? clipLine(wordsOf(result), 300) : excerptOf(wordsOf(result));
    fail(ledger, { label: labelOf(call, 160), topics, isBlocked, excerpt });
  }
}

export function boundOutcomes(ledger: Ledger): void {
  const isOpen = ({ isCheck, at }: ErrorRecord): boolean => isCheck === true || ledger.clock - at < ERROR_LIFE_ENTRIES;
  const open = ledger.errors.filter(isOpen).slice(-MAX.errors);
  const left = ledger.errors.filter((error) => !open.includes(error));
  const line = ({ label, excerpt, isBlocked }: ErrorRecord): string =>
    `${label} → ${isBlocked ? "blocked: " : ""}${clipLine(excerpt, 120)}`;
  ledger.tried = [...ledger.tried, ...left.map(line)].slice(-MAX.tried);
  ledger.errors = open;
  while (ledger.worked.length > MAX.worked)
    ledger.worked.splice(
      Math.max(
        0,
        ledger.worked.findIndex(({ isCheck }) => !isCheck),
      ),
      1,
    );
}
