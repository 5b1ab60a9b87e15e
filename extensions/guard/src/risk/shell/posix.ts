import {
  type Assignment,
  forEachChild,
  type ParsedScript,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";
import { FINAL, RUINOUS } from "../finding.ts";
import { judgeOwnInput, readFile, redirectInto } from "../rules/file-access.ts";
import { type Frame, fork, marksIn, report, UNKNOWN } from "./command.ts";
import { expandVariable, knownValue } from "./variables.ts";

const MAX_ALTERNATIVES = 256;
const MAX_OPEN_SUBSTITUTIONS = 256;
const READS_NO_FILE = /^(?:echo|printf|git|ls|find|curl|wget|ssh|docker|kubectl|\w*dump\w*)$/;
const NAMES_NO_INPUT = /^--?(?:exclude|ignore|name|o|out|output|v)$/;

/** The parser takes quadratic time over substitutions inside substitutions, so they are counted before it starts. */
function nestsTooDeeply(source: string): boolean {
  let open = 0;
  for (const [sign] of source.matchAll(/[$<>]\(|\)/g)) {
    open = sign === ")" ? Math.max(0, open - 1) : open + 1;
    if (open > MAX_OPEN_SUBSTITUTIONS) return true;
  }
  return false;
}

export function runPosix(source: string, frame: Frame, input: string): string {
  return runParsed(nestsTooDeeply(source) ? undefined : parse(source), frame, input);
}

function runParsed(script: ParsedScript | undefined, frame: Frame, input: string): string {
  const output =
    script?.commands
      .map((statement) => run(statement, { ...frame, named: undefined }, input))
      .filter(Boolean)
      .join("\n") ?? "";
  const problem = script ? script.errors?.[0]?.message : "it is nested too deeply";
  if (problem && !(script && frame.typed))
    report({ frame }, "unreadable", script ? FINAL : RUINOUS, `cannot be parsed (${problem})`);
  return output;
}

function run(node: SyntaxNode, frame: Frame, input: string): string {
  frame.survey.spend(0.2);
  switch (node.type) {
    case "Command":
      return redirected(node.redirects, frame, input, (stdin, named) => {
        const argv = (node.name ? [node.name, ...node.args] : []).flatMap((word) => expandArgument(word, frame));
        if (!READS_NO_FILE.test(argv[0] ?? ""))
          for (const [i, arg] of argv.entries()) if (i > 0 && !NAMES_NO_INPUT.test(argv[i - 1] ?? "")) named.push(arg);
        const target =
          argv.length > 0 && node.prefix.length > 0 ? { ...frame, variables: new Map(frame.variables) } : frame;
        for (const part of node.prefix)
          if (part.type === "Assignment") target.variables.set(part.name, assigned(part, frame));
        return argv.length > 0 ? frame.survey.runCommand(argv, target, stdin) : "";
      });
    case "Redirected":
      return redirected(node.redirects, frame, input, (stdin) => run(node.command, frame, stdin));
    case "Pipeline": {
      const named: string[] = [];
      return node.commands.reduce(
        (piped, command) => run(command, node.commands.length > 1 ? fork(frame, { named }) : frame, piped),
        input,
      );
    }
    case "Subshell":
      return run(node.body, fork(frame), input);
    case "For": {
      const values = node.wordlist?.flatMap((word) => expandArgument(word, frame)) ?? [];
      const repeated = frame.repeated || values.some((value) => /[$*]|\.\.\d/.test(value));
      const outputs = (values.length > 0 ? values : [UNKNOWN]).map((value) => {
        frame.variables.set(node.name.value, value);
        return run(node.body, { ...frame, repeated }, input);
      });
      return outputs.join("\n");
    }
    case "ArithmeticCommand":
      // To a shell without arithmetic, `((cmd))` is two subshells.
      return /^[\s(]*[\w./]+ +-?[\w~/."'-]/.test(node.body)
        ? frame.survey.runScript(node.body, fork(frame), input)
        : runChildren(node, frame, input);
    case "While":
      return runChildren(node, { ...frame, repeated: true }, input);
    case "Function": {
      const name = node.name.value;
      if (pipesIntoItself(node.body, name)) report({ frame }, "system", RUINOUS, "forks without end");
      return run(node.body, fork(frame), input);
    }
    case "CommandExpansion":
    case "ArithmeticCommandExpansion":
    case "ProcessSubstitution":
      runParsed(node.script, fork(frame), "");
      return "";
    default:
      return runChildren(node, frame, input);
  }
}

function runChildren(node: SyntaxNode, frame: Frame, input: string): string {
  const outputs: string[] = [];
  forEachChild(node, (child) => void outputs.push(run(child, frame, input)));
  return outputs.filter(Boolean).join("\n");
}

function pipesIntoItself(node: SyntaxNode, name: string): boolean {
  if (node.type === "Pipeline")
    return node.commands.filter((each) => each.type === "Command" && each.name?.value === name).length > 1;
  let found = false;
  forEachChild(node, (child) => {
    found ||= child.type !== "Function" && pipesIntoItself(child, name);
  });
  return found;
}

function redirected(
  redirects: readonly Redirection[],
  frame: Frame,
  input: string,
  body: (input: string, named: string[]) => string,
): string {
  let stdin = input;
  const named = frame.named ?? [];
  const sinks: { target: string; append: boolean; isStdout: boolean }[] = [];
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") {
      stdin = redirect.body.parts ? join(redirect.body.parts, frame) : redirect.body.text;
      continue;
    }
    const target = redirect.target ? expandWord(redirect.target, frame) : "";
    if (redirect.type === "HereString") stdin = target;
    else if (redirect.operator === "<") {
      named.push(target);
      stdin = redirect.target?.text.startsWith("<(") ? target : readFile({ frame }, target);
    } else if (!/^(?:\d+|-)$/.test(target) || !redirect.operator.endsWith("&")) {
      const isStdout = redirect.descriptor?.type !== "FileDescriptor" || redirect.descriptor.value === 1;
      sinks.push({ target, append: redirect.operator.endsWith(">>"), isStdout });
    }
  }
  let output = body(stdin, named);
  for (const { target, append, isStdout } of sinks) {
    if (!append) judgeOwnInput({ frame }, target, named);
    const printed = redirectInto({ frame }, target, isStdout ? output : UNKNOWN, append);
    if (isStdout) output = printed;
  }
  return output;
}

function assigned({ value }: Assignment, frame: Frame): string {
  return value.type === "Word"
    ? expandWord(value, frame)
    : value.elements.map((word) => expandWord(word, frame)).join("\n");
}

function expandWord(word: Word, frame: Frame): string {
  return word.parts ? join(word.parts, frame) : word.value;
}

function join(parts: readonly WordPart[], frame: Frame): string {
  return parts.map((part) => expandPart(part, frame)).join("");
}

/** One word may become several: by braces, or by the splitting of an unquoted expansion. */
function expandArgument(word: Word | Assignment, frame: Frame): string[] {
  if (word.type === "Assignment") return [`${word.name}=${assigned(word, frame)}`];
  if (!word.parts) return [word.value];
  let results = [""];
  for (const part of word.parts) {
    const text = expandPart(part, frame);
    let choices = [text];
    if (part.type === "BraceExpansion" && /^\{[^{}]*,[^{}]*\}$/.test(text)) choices = text.slice(1, -1).split(",");
    else if (word.parts.length === 1 && /^(?:Simple|Parameter|Command)Expansion$/.test(part.type))
      return text.split(/\s+/).filter(Boolean);
    else if (word.parts.length === 1 && /^"\$\{\w+\[@\]\}"$/.test(word.text)) return text.split("\n");
    if (results.length * choices.length > MAX_ALTERNATIVES) choices = ["*"];
    frame.survey.spend((results.length * choices.length) / 200);
    results = results.flatMap((start) => choices.map((choice) => start + choice));
  }
  return results;
}

function expandPart(part: WordPart, frame: Frame): string {
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return join(part.parts, frame);
    case "SimpleExpansion":
      return expandVariable(part.text.slice(1), frame);
    case "ParameterExpansion": {
      const { operation, parameter, prefix } = part;
      if (operation?.type === "Default") {
        const operand = expandWord(operation.operand, frame);
        if (operation.operator.endsWith("+")) return operand;
        const value = expandVariable(parameter, frame);
        const isUnset = knownValue(parameter, frame) === undefined && !operation.operator.endsWith("?");
        return isUnset && operand ? operand + marksIn(value) : value;
      }
      runChildren(part, frame, "");
      return prefix === "#" || operation?.type === "Slice" ? UNKNOWN : expandVariable(parameter, frame);
    }
    case "CommandExpansion":
    case "ProcessSubstitution":
      return runParsed(part.script, fork(frame), "").trim() || UNKNOWN;
    case "ArithmeticExpansion":
      runChildren(part, frame, "");
      return "0";
    case "BraceExpansion":
    case "ExtendedGlob":
      runChildren(part, frame, "");
      return part.type === "ExtendedGlob" && part.operator === "!" ? "*" : part.text;
    default:
      return part.value;
  }
}
