import { FINAL } from "../finding.ts";
import { deletePath, readFile, redirectInto } from "../rules/file-access.ts";
import { translateCmd, translatePowerShell } from "./cmdlets.ts";
import { DOWNLOADED, ENVIRONMENT, type Frame, marksIn, report, UNKNOWN } from "./command.ts";
import { expandVariable } from "./variables.ts";
import { type Piece, type Token, WindowsScanner } from "./windows-syntax.ts";

type Word = Extract<Token, { kind: "word" }>;

const KEYWORD = /^(?:if|else|elseif|try|catch|finally|while|do|switch|function|param|for|foreach|return)(?:$|[^\w-])/i;

/** Runs PowerShell or cmd, as `frame.shell` says. */
export function runWindows(source: string, frame: Frame, input: string): string {
  frame.survey.spend(source.length / 200);
  const { tokens, problem } = new WindowsScanner(source, frame.shell === "cmd");
  if (problem && !frame.typed) report({ frame }, "unreadable", FINAL, `cannot be parsed (${problem})`);
  const outputs = split(tokens, "end").map((statement) => runStatement(statement, frame, input));
  return outputs.filter(Boolean).join("\n");
}

function split(tokens: readonly Token[], kind: Token["kind"]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.kind === kind) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

function sketch(token: Token | undefined): string {
  return token?.kind === "word"
    ? token.pieces
        .map(({ kind, text }) => (kind === "text" ? text : kind === "variable" ? `$${text}` : `(${text})`))
        .join("")
    : "";
}

function variableName(name: string): string {
  return name.replace(/^(?:env|global|script):/i, "").toUpperCase();
}

function runStatement(tokens: Token[], frame: Frame, input: string): string {
  const [first, second, ...rest] = tokens;
  const [head, next, ...tail] = first?.kind === "word" ? first.pieces : [];
  let value: Token[] | undefined;
  if (head?.kind === "variable" && !next && sketch(second) === "=") value = rest;
  if (head?.kind === "variable" && next?.kind === "text" && next.text.startsWith("=")) {
    const pieces = [{ ...next, text: next.text.slice(1) }, ...tail];
    value = [{ kind: "word", pieces, quoted: tokens.length === 1 }, ...tokens.slice(1)];
  }
  const output = split(value ?? tokens, "pipe").reduce((piped, stage) => runStage(stage, frame, piped), input);
  if (!value || !head) return output;
  frame.variables.set(variableName(head.text), output);
  return "";
}

function runStage(tokens: Token[], frame: Frame, input: string): string {
  const words: Word[] = [];
  const sinks: { operator: string; target: string }[] = [];
  let stdin = input;
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i] as Token;
    const next = tokens[i + 1];
    if (token.kind === "word") words.push(token);
    if (token.kind !== "redirect" || token.operator.includes("&") || next?.kind !== "word") continue;
    const target = expand(next, frame, "");
    if (token.operator === "<") stdin = readFile({ frame }, target);
    else sinks.push({ operator: token.operator, target });
    i++;
  }
  const output = frame.shell === "cmd" ? runCmd(words, frame, stdin) : runPowerShell(words, frame, stdin);
  return sinks.reduce((printed, { operator, target }) => {
    const left = redirectInto({ frame }, target, operator.startsWith("2") ? UNKNOWN : printed, operator.endsWith(">>"));
    return operator.startsWith("2") ? printed : left;
  }, output);
}

function runCmd(words: Word[], frame: Frame, input: string): string {
  const sketches = words.map((word) => sketch(word).toLowerCase().replace(/^@/, ""));
  const [name] = sketches;
  if (name === "if" || name === "else" || name === "call") {
    let at = 1;
    while (/^(?:not|\/i)$/.test(sketches[at] ?? "")) at++;
    if (name === "if")
      at += /^(?:exist|defined|errorlevel)$/.test(sketches[at] ?? "")
        ? 2
        : /^(?:==|equ|neq)$/.test(sketches[at + 1] ?? "")
          ? 3
          : 1;
    return runCmd(words.slice(at), frame, input);
  }
  if (name === "for" && sketches.includes("do")) {
    const at = sketches.indexOf("in");
    const root =
      sketches[1] === "/r" || sketches[2] === "/r"
        ? `${words[at - 2]?.pieces[0]?.text.startsWith("/") ? "." : sketch(words[at - 2])}/**/`
        : "";
    frame.variables.set(
      sketch(words[at - 1])
        .slice(1)
        .toUpperCase(),
      root + sketch(words[at + 1]).slice(1, -1),
    );
    return runCmd(words.slice(sketches.indexOf("do") + 1), { ...frame, repeated: true }, input);
  }
  const argv = words.map((word) => expand(word, frame, input));
  if (words.length === 0 || words[0]?.pieces[0]?.kind === "group") return argv.join("\n");
  return frame.survey.runCommand(translateCmd(argv, frame), frame, input);
}

function runPowerShell(words: Word[], frame: Frame, input: string): string {
  const [first, second] = words;
  if (!first) return "";
  const name = sketch(first);
  const loop = /^foreach\s?\(\s*\$(\w+)\s+in\s(.*)\)$/is.exec(
    first.pieces.length > 1 ? name : `${name}${sketch(second)}`,
  );
  if (loop) {
    frame.variables.set(variableName(loop[1] as string), frame.survey.runScript(loop[2] as string, frame));
    return expand(words.at(-1) as Word, { ...frame, repeated: true }, input);
  }
  if (/^(?:%|foreach(?:-object)?|\?|where(?:-object)?)(?:$|\()/i.test(name)) {
    frame.variables.set("_", input || UNKNOWN);
    const outputs = words.map((word) => expand(word, { ...frame, repeated: true }, ""));
    return /^[?w]/i.test(name) ? filtered(input, words.map(sketch).join(" ")) : outputs.slice(1).join("\n");
  }
  const argv = words.map((word) => expand(word, frame, input));
  const isProgram = first.quoted
    ? words.length > 1 && !/^[-+]\w?$/.test(argv[1] ?? "") && /\.exe$|^[\w-]+$/i.test(argv[0] ?? "")
    : first.pieces.every(({ kind }) => kind === "text") && !/^[[\d]/.test(name);
  if (
    /^\[bool\]|^!/i.test(name) ||
    (/^-(?:eq|ne|like|match|gt|lt)$/i.test(argv[1] ?? "") && !isProgram) ||
    /\.length$/i.test(name)
  )
    return UNKNOWN;
  if (KEYWORD.test(name)) return marksIn(argv.at(-1) ?? "");
  if (isProgram) return frame.survey.runCommand(translatePowerShell(argv, frame, input), frame, input);
  if (first.pieces[0]?.kind === "variable" && words.length > 1 && /^[\w.-]+$/.test(argv[0] ?? ""))
    frame.survey.runCommand(translatePowerShell(argv, frame, input), frame, input);
  if (/^\[scriptblock\]::create/i.test(name) && argv[0]?.includes(DOWNLOADED))
    frame.survey.runCommand([DOWNLOADED], frame, "");
  return argv.join("\n");
}

/** A `Where-Object` that picks by name narrows a listing as `-Filter` does. */
function filtered(input: string, condition: string): string {
  const name = /(?:name|extension) -(?:eq|like) ['"]?([^'"\s)]+)/i.exec(condition)?.[1];
  if (!name) return input;
  return input
    .replace(/\*$/gm, () => (name.startsWith(".") ? `*${name}` : name))
    .replace(ENVIRONMENT, /key|token|secret|pass/i.test(name) ? ENVIRONMENT : UNKNOWN);
}

function expand({ pieces }: Word, frame: Frame, input: string): string {
  let text = "";
  for (const [i, piece] of pieces.entries()) {
    const before = pieces[i - 1];
    const method =
      piece.kind === "group" && before?.kind === "text"
        ? /(?:\.|::)(\w+)$/.exec(before.text.slice(-60))?.[1]
        : undefined;
    const value = method ? argumentsOf(piece.text, frame) : expandPiece(piece, frame, input);
    // A property of a listed item, such as `.FullName`, names that item.
    if (method) text = callMethod(method.toLowerCase(), text, value, frame);
    else
      text +=
        before && before.kind !== "text"
          ? value.replace(/^\.(?:FullName|Path|PSPath|Name|Content|Value)$/i, "")
          : value;
  }
  return text;
}

/** A method's arguments are values, one to a line, and never a command. */
function argumentsOf(source: string, frame: Frame): string {
  return frame.survey.runScript(`Write-Output -- ${source}`, frame);
}

function expandPiece({ kind, text }: Piece, frame: Frame, input: string): string {
  if (kind === "text") return text;
  // PowerShell refuses to assign to `$home` and carries on, so it is the real home whatever the script says.
  if (kind === "variable" && frame.shell === "powershell" && /^(?:\w+:)?(?<!env:)home$/i.test(text))
    return expandVariable("HOME", { ...frame, variables: new Map() });
  if (kind === "variable")
    return /^(?:null|true|false)$/i.test(text) ? `$${text.toLowerCase()}` : expandVariable(variableName(text), frame);
  return frame.survey.runScript(text, frame, kind === "block" ? input : "");
}

/** The few .NET methods that download, read, write or delete. */
function callMethod(method: string, receiver: string, values: string, frame: Frame): string {
  const [first = "", second = ""] = values.split("\n");
  if (/^(?:download(?:string|data)|openread)$/.test(method)) return DOWNLOADED;
  if (/^readall/.test(method)) return readFile({ frame }, first);
  if (method === "getenvironmentvariable") return expandVariable(first, frame);
  if (method === "getfolderpath") return `${frame.place.home}/${/profile/i.test(first) ? "" : first}`;
  if (method === "downloadfile") redirectInto({ frame }, second, DOWNLOADED, false);
  else if (/^(?:write|append)all/.test(method)) redirectInto({ frame }, first, second, method.startsWith("a"));
  else if (/^upload/.test(method))
    frame.survey.runCommand(["curl", "-T", values.split("\n").at(-1) ?? "", first], frame, "");
  else if (method === "delete")
    deletePath(
      { frame },
      receiver.includes("::") ? first : receiver.replace(/\.delete$/i, ""),
      values.includes("$true"),
    );
  else if (method === "setenvironmentvariable" && /machine$/i.test(values))
    frame.survey.runCommand(["setx", first, "/m"], frame, "");
  else if (
    !/^(?:to|get|trim|split|replace|sub|contains|starts|ends|add(?:days|hours)|round|join|is|create$)/.test(method)
  )
    frame.survey.changes(`.${method}()`);
  return marksIn(receiver + values) || UNKNOWN;
}
